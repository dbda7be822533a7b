from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.forms import EmailField

from fenaria.accounts.links import password_link, printed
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
        user, new = User.objects.get_or_create(
            email=email, defaults={"password": make_password(None)}
        )
        if settings.SENDS_MAIL and user.email_verified:
            User.objects.filter(id=user.id).update(invited=False)
            self.stdout.write(f"{email} may start campaigns.")
            return
        if not new and user.has_usable_password():
            self.stdout.write(
                f"An account has the address {email}, but anybody could have made it. Whoever uses "
                "this link chooses its password, and its other devices are signed out."
            )
        self.stdout.write(f"Give this link to {email}. It admits them, once, within three days:")
        self.stdout.write(printed(password_link(user, admits=True)))
