"""Signing in with no password: by a link, or by a recovery code."""

from typing import Any

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.core.forms import posted
from campaigns.links import digest
from fenaria import errors
from fenaria.accounts import links
from fenaria.accounts.forms import RecoveryForm, SwitchUserForm
from fenaria.accounts.guests import guest_of
from fenaria.accounts.models import User
from fenaria.accounts.recovery import user_with_code
from fenaria.accounts.selectors import seats_at_stake
from fenaria.accounts.services import absorb
from rules.messages import Message

DEAD_LINK = Message("This sign-in link has been used, replaced or revoked.")


@login_not_required
@never_cache
def use_sign_in_link(request: HttpRequest, sign_in_key: str) -> HttpResponse:
    one_use = links.find_one_use_link(sign_in_key)
    user = User.objects.filter(link_digest=digest(sign_in_key)).first()
    if one_use and not one_use.email:  # one with an email only confirms it
        user = one_use.user
    if user is None:
        return errors.explain(request, 404, DEAD_LINK)
    form = SwitchUserForm(posted(request))
    context = ask_about_belongings(request, form, user)
    if form.is_valid():
        if one_use:
            if not one_use.delete()[0]:  # another browser got there first
                return errors.explain(request, 404, DEAD_LINK)
            # Whoever needed this link has no code to hand, and is offered another.
            User.objects.filter(id=user.id).update(recovery_saved=False)
        return switch_user(request, form, user)
    context["person"] = user
    return render(request, "accounts/use_sign_in_link.html", context, status=form.status)


@login_not_required
@never_cache
@sensitive_post_parameters("code")
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(posted(request))
    context = ask_about_belongings(request, form)
    if form.is_valid():
        with form.refusals():
            user = user_with_code(form.cleaned_data["code"])
            User.objects.filter(id=user.id).update(recovery_saved=True)
            return switch_user(request, form, user)
    return render(request, "accounts/recover.html", context, status=form.status)


def ask_about_belongings(
    request: HttpRequest, form: SwitchUserForm, user: User | None = None
) -> dict[str, Any]:
    """A guest with no way back must say what becomes of their things. Returns the context."""
    guest = guest_of(request)
    seats = seats_at_stake(guest) if guest and guest != user else []
    has_way_back = bool(guest and guest.has_way_back)
    form.fields["belongings"].required = bool(seats) and not has_way_back
    return {"form": form, "at_stake": seats, "has_way_back": has_way_back}


def switch_user(request: HttpRequest, form: SwitchUserForm, user: User) -> HttpResponse:
    guest = guest_of(request)
    if guest and guest != user and form.cleaned_data["belongings"] == "take":
        absorb(guest, user)
    login(request, user)
    return redirect("home")
