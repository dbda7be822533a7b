"""A sign-in link: a person's own key to another device, for as long as they do not replace it."""

from django import forms
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from campaigns.core.forms import Form, posted
from campaigns.links import digest, new_key
from fenaria import errors
from fenaria.accounts.guests import absorb, at_stake, guest_of
from fenaria.accounts.models import User
from rules.messages import Message

REPLACED = Message("This sign-in link has been replaced or revoked.")


def sign_in_link(user: User) -> str:
    """The path of a new link, in place of any earlier one. It cannot be read back later."""
    key = new_key()
    user.link_digest = digest(key)
    user.save(update_fields=["link_digest"])
    return reverse("use_sign_in_link", args=[key])


def revoke_sign_in_link(user: User) -> None:
    user.link_digest = ""
    user.save(update_fields=["link_digest"])


class BelongingsForm(Form):
    """Nothing is chosen for a guest: the link may be their own, or anybody's."""

    belongings = forms.ChoiceField(
        label=_("What should happen to them?"),
        choices=[("take", _("This link is mine: take them along")), ("leave", _("Leave them"))],
        widget=forms.RadioSelect,
    )


@login_not_required
@never_cache
def use_sign_in_link(request: HttpRequest, sign_in_key: str) -> HttpResponse:
    user = User.objects.filter(link_digest=digest(sign_in_key)).first()
    if user is None:
        return errors.explain(request, 404, REPLACED)
    guest = guest_of(request)
    seats = at_stake(request) if guest != user else []
    has_way_back = bool(guest and guest.link_digest)
    form = BelongingsForm(posted(request))
    form.fields["belongings"].required = bool(seats) and not has_way_back
    if form.is_valid():
        if guest and seats and form.cleaned_data["belongings"] == "take":
            absorb(guest, user)
        login(request, user)
        return redirect("home")
    context = {"person": user, "form": form, "at_stake": seats, "has_way_back": has_way_back}
    return render(request, "accounts/use_sign_in_link.html", context, status=form.status)
