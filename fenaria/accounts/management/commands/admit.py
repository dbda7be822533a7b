from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.forms import EmailField

from fenaria.accounts.models import User


class Command(BaseCommand):
    help = "Let somebody start campaigns while sign-ups are closed. Makes the account if need be."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, email: str, **options: Any) -> None:
        try:
            email = EmailField(max_length=254).clean(email).lower()
        except ValidationError:
            raise CommandError(f"“{email}” is not an email address.") from None
        user, _ = User.objects.update_or_create(
            email=email,
            defaults={"invited": False},
            create_defaults={"password": make_password(None)},
        )
        self.stdout.write(f"{email} may start campaigns.")
        if not user.has_usable_password():
            call_command("reset_password", email, stdout=self.stdout)
