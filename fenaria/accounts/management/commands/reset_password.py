from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from fenaria.accounts.links import password_link, printed
from fenaria.accounts.models import User


class Command(BaseCommand):
    help = "Print a link that lets an account's holder choose a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, email: str, **options: Any) -> None:
        user = User.objects.exclude(email="").filter(email=email.strip().lower()).first()
        if user is None:
            raise CommandError(f"No account has the email {email}. `fenaria admit` makes one.")
        self.stdout.write(f"Give this link to {email}. It works once, within three days:")
        self.stdout.write(printed(password_link(user)))
