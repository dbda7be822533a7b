"""Where django-allauth meets our guests."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.urls import reverse

from fenaria.accounts import mail
from fenaria.accounts.guests import chosen_language, guest_of, sign_in
from fenaria.accounts.models import User
from fenaria.accounts.services import end_streams


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """On a closed site, whoever was invited to a table may still make an account."""
        guest = guest_of(request)
        seated = guest and guest.seats.filter(campaign__personal=False, campaign__demo=False)
        return settings.SIGNUPS_OPEN or bool(seated)

    def new_user(self, request: HttpRequest) -> User:
        """A guest who signs up stays the same user, so there is nothing to move."""
        if not (guest := guest_of(request)):
            return User(language=chosen_language(request))
        user = User.objects.get(id=guest.id)
        user.recovery_digest = ""  # the password takes its place
        return user

    def login(self, request: HttpRequest, user: User) -> None:
        sign_in(request, user)

    def set_password(self, user: User, password: str) -> None:
        user.revoke_keys()
        super().set_password(user, password)
        end_streams(user)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        mail.send_reset(self.request, email, urlsplit(context["password_reset_url"]).path)

    def clean_email(self, email: str) -> str:
        MaxLengthValidator(254)(email)
        return email

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")
