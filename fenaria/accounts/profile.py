"""The account page, for guests and account holders alike."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.contrib.auth import logout, update_session_auth_hash
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.core.forms import Form, posted
from campaigns.core.responses import flash
from campaigns.links import Link
from campaigns.people.services.leaving import give_up_seats
from campaigns.rows import new_id
from fenaria.accounts import links
from fenaria.accounts.guests import signed_in
from fenaria.accounts.models import User
from fenaria.accounts.passwords import TAKEN
from rules.messages import Message, Refusal


class NameForm(Form):
    name = forms.CharField(label=_("Your name"), max_length=80)


class PasswordForm(Form):
    """Asks an account holder for their password. A guest has none."""

    password = forms.CharField(
        label=_("Your password"),
        max_length=4096,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(PasswordForm):
    email = forms.EmailField(label=_("New email"), max_length=254)


class DeletionForm(PasswordForm):
    sure = forms.BooleanField(label=_("I understand that this cannot be undone"))


def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = NameForm(posted(request), initial={"name": user.name})
    if form.is_valid():
        User.objects.filter(id=user.id).update(name=form.cleaned_data["name"])
        flash(request, Message("Saved"))
        return redirect("account")
    context = {
        "form": form,
        "languages": settings.LANGUAGES,
        "can_sign_up": get_adapter().is_open_for_signup(request),
    }
    return render(request, "accounts/account.html", context, status=form.status)


@never_cache
@require_POST
def make_sign_in_link(request: HttpRequest) -> HttpResponse:
    link = Link.to(request, links.sign_in_link(signed_in(request)))
    return render(request, "accounts/sign_in_link.html", {"link": link})


@require_POST
def revoke_sign_in_link(request: HttpRequest) -> HttpResponse:
    links.revoke_sign_in_link(signed_in(request))
    flash(request, Message("Your sign-in link no longer works"))
    return redirect("account")


@require_POST
def sign_out_elsewhere(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    user.devices_stamp = new_id()
    user.save(update_fields=["devices_stamp"])
    user.revoke_keys()
    update_session_auth_hash(request, user)
    flash(request, Message("Only this browser is signed in now"))
    return redirect("account")


def change_email(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user.is_guest:
        return redirect("account_signup")
    form = EmailForm(posted(request), user)
    if form.is_valid():
        with form.refusals():
            move_to_email(user, form.cleaned_data["email"].lower())
            flash(request, Message("Your email was changed"))
            return redirect("account")
    return render(request, "accounts/change_email.html", {"form": form}, status=form.status)


def move_to_email(user: User, email: str) -> None:
    try:
        with transaction.atomic():
            User.objects.filter(id=user.id).update(email=email)
            EmailAddress.objects.filter(user_id=user.id).update(email=email, verified=False)
    except IntegrityError:
        raise Refusal(TAKEN, "email") from None


def delete_account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = DeletionForm(posted(request), user)
    if form.is_valid():
        with form.refusals():
            with transaction.atomic():
                give_up_seats(user)
                user.delete()
            logout(request)
            flash(request, Message("Your account was deleted"))
            return redirect("home")
    return render(request, "accounts/delete_account.html", {"form": form}, status=form.status)
