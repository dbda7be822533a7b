"""django-allauth's pages, where guests or a site without mail need them to differ."""

from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.core.mail import get_connection
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.core.wording import render_message
from campaigns.links import digest
from fenaria import errors
from fenaria.accounts import mail
from fenaria.accounts.forms import SignUpByMailForm
from fenaria.accounts.guests import ensure_user, guest_of, signed_in
from fenaria.accounts.services import TAKEN
from rules.messages import Refusal


class SignUp(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        try:
            with transaction.atomic():
                return super().form_valid(form)
        except IntegrityError:  # the second half of a double tap
            form.add_error("email", render_message(TAKEN))
            return self.form_invalid(form)


class SignUpByMail(allauth.SignupView):  # type: ignore[misc]
    """Whoever signs up is a guest, with a password, until they use the link in the mail."""

    form_class = SignUpByMailForm

    def form_valid(self, form: Any) -> Any:
        guest = ensure_user(self.request)
        try:
            mail.send_confirmation(self.request, guest, form.cleaned_data["email"].lower())
        except Refusal as refusal:
            form.add_error(None, render_message(refusal.message))
            return self.form_invalid(form)
        guest.set_password(form.cleaned_data["password1"])
        guest.save(update_fields=["password"])
        update_session_auth_hash(self.request, guest)
        return redirect(self.passthrough_next_url(reverse("confirmation_sent")))


class AskForLink(allauth.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        try:
            # Or a mail server that is down would fail only the addresses that have an account.
            with mail.refusing_failures(), get_connection():
                pass
            return super().form_valid(form)
        except Refusal as refusal:
            form.add_error(None, render_message(refusal.message))
            return self.form_invalid(form)


class ChoosePassword(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def logout(self) -> None:
        """A guest stays signed in, so that what they have goes with them into the account."""
        if not guest_of(self.request):
            super().logout()

    def form_valid(self, form: Any) -> Any:
        if self.reset_user.admission_digest == digest(self.key):
            self.reset_user.invited, self.reset_user.admission_digest = False, ""
            self.reset_user.save(update_fields=["invited", "admission_digest"])
        return super().form_valid(form)


@login_not_required
def sign_up(request: HttpRequest) -> HttpResponseBase:
    if request.user.is_authenticated and not guest_of(request):
        return redirect("account")
    view = SignUpByMail if settings.SENDS_MAIL else SignUp
    response: HttpResponseBase = view.as_view(extra_context={"sends_mail": settings.SENDS_MAIL})(
        request
    )
    return response


@login_not_required
def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_MAIL:
        return render(request, "account/password_reset_by_host.html")
    response: HttpResponse = AskForLink.as_view()(request)
    if response.status_code == 429:
        return errors.explain(request, 429, mail.TOO_MANY)
    return response


def change_password(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user.is_guest or not user.has_usable_password():
        return redirect("account_signup" if user.is_guest else "account_reset_password")
    response: HttpResponse = allauth.password_change(request)
    return response
