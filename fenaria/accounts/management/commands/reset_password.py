from argparse import ArgumentParser
from typing import Any

from allauth.account.forms import default_token_generator
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.forms import EmailField
from django.urls import reverse

from fenaria.accounts.models import User


class Command(BaseCommand):
    help = "Print a link that lets an account's holder choose a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")
        parser.add_argument("--create", action="store_true", help="make the account if need be")

    def handle(self, email: str, create: bool, **options: Any) -> None:
        try:
            email = EmailField(max_length=254).clean(email).lower()
        except ValidationError:
            raise CommandError(f"“{email}” is not an email address.") from None
        user = User.objects.filter(email=email).first()
        if user is None and not create:
            raise CommandError(f"No account has the email {email}. Add --create to make one.")
        user = user or User.objects.create(email=email, password=make_password(None))
        key = default_token_generator.make_token(user)
        path = reverse("account_reset_password_from_key", args=[user.id, key])
        self.stdout.write(f"Give this link to {email}. It works once, within three days:")
        self.stdout.write((settings.PUBLIC_URL or "http://127.0.0.1:8000") + path)
