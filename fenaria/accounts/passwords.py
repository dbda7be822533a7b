"""django-allauth's pages, where guests or a site without mail need them to differ."""

import logging
from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from campaigns.core.wording import render_message
from fenaria import errors
from fenaria.accounts.guests import guest_of, signed_in
from rules.messages import Message

TAKEN = Message("There is already an account with this email.")
UNSENT = Message("The email could not be sent. Try again later, or tell whoever runs this site.")

logger = logging.getLogger(__name__)


class SignUp(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        try:
            with transaction.atomic():
                return super().form_valid(form)
        except IntegrityError:  # the second half of a double tap
            form.add_error("email", render_message(TAKEN))
            return self.form_invalid(form)


class AskForLink(allauth.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except OSError as error:  # which every SMTP and TLS failure is
            logger.error("A password reset was not sent. Check EMAIL_URL: %r", error)
            form.add_error(None, render_message(UNSENT))
            return self.form_invalid(form)


class ChoosePassword(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def logout(self) -> None:
        """A guest stays signed in, so that what they have goes with them into the account."""
        if not guest_of(self.request):
            super().logout()


@login_not_required
def sign_up(request: HttpRequest) -> HttpResponseBase:
    if request.user.is_authenticated and not guest_of(request):
        return redirect("account")
    response: HttpResponseBase = SignUp.as_view()(request)
    return response


@login_not_required
def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.RESETS_BY_EMAIL:
        return render(request, "account/password_reset_by_host.html")
    response: HttpResponse = AskForLink.as_view()(request)
    if response.status_code == 429:
        return errors.explain(request, 429, Message("Several links were sent. Try in an hour."))
    return response


def change_password(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user.is_guest or not user.has_usable_password():
        return redirect("account_signup" if user.is_guest else "account_reset_password")
    response: HttpResponse = allauth.password_change(request)
    return response
