"""Where django-allauth meets our guests."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.mail import send_mail
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.urls import reverse

from campaigns.core.wording import render_message
from campaigns.links import Link
from fenaria.accounts.guests import absorb, guest_of
from fenaria.accounts.language import chosen_language
from fenaria.accounts.models import User
from rules.messages import Message


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """On a closed site, whoever was invited to a table may still make an account."""
        guest = guest_of(request)
        seated = guest and guest.seats.filter(campaign__personal=False, campaign__demo=False)
        return settings.SIGNUPS_OPEN or bool(seated)

    def new_user(self, request: HttpRequest) -> User:
        """A guest who signs up stays the same user, so there is nothing to move."""
        guest = guest_of(request)
        return User.objects.get(id=guest.id) if guest else User(language=chosen_language(request))

    def login(self, request: HttpRequest, user: User) -> None:
        guest = guest_of(request)
        if guest and guest != user:
            absorb(guest, user)
        super().login(request, user)

    def set_password(self, user: User, password: str) -> None:
        user.revoke_keys()
        super().set_password(user, password)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        link = Link.to(self.request, urlsplit(context["password_reset_url"]).path)
        body = Message(
            "Somebody asked for a new password for your Fenária account. If it was not you, "
            "ignore this email. The link works once, within three days."
        )
        subject = render_message(Message("Choose a new password for Fenária"))
        send_mail(subject, f"{render_message(body)}\n\n{link.address}\n", None, [email])

    def clean_email(self, email: str) -> str:
        MaxLengthValidator(254)(email)
        return email

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")
