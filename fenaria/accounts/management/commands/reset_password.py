from argparse import ArgumentParser
from typing import Any

from allauth.account.forms import default_token_generator
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from fenaria.accounts.models import User


class Command(BaseCommand):
    help = "Print a link that lets an account's holder choose a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, email: str, **options: Any) -> None:
        user = User.objects.exclude(email="").filter(email=email.strip().lower()).first()
        if user is None:
            raise CommandError(f"No account has the email {email}. `fenaria admit` makes one.")
        key = default_token_generator.make_token(user)
        path = reverse("account_reset_password_from_key", args=[user.id, key])
        self.stdout.write(f"Give this link to {email}. It works once, within three days:")
        self.stdout.write((settings.PUBLIC_URL or "http://127.0.0.1:8000") + path)
