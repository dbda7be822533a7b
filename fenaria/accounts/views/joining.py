"""Opening an invitation or a seat link. A GET only shows the button: chat apps fetch links."""

from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import request_token
from campaigns.links import digest
from campaigns.models import Campaign, Invitation, Member, Role
from campaigns.people import selectors
from campaigns.people.services import claiming, invitations, seats
from characters.builder.services import start_draft
from characters.models import Character
from fenaria import errors
from fenaria.accounts.forms import DECIDE_LATER, NEW_CHARACTER, JoinForm
from fenaria.accounts.guests import ensure_user
from fenaria.accounts.models import User
from fenaria.accounts.services import remember_name
from rules.messages import Message, Text

ARCHIVED = Message("This campaign is archived, so nobody can join it.")


@login_not_required
@never_cache
def join(request: HttpRequest, invitation_key: str) -> HttpResponse:
    invitation = Invitation.objects.select_related("campaign").filter(key=invitation_key).first()
    if invitation is None:
        return errors.explain(request, 404, invitations.WITHDRAWN)
    campaign = invitation.campaign
    if seat_of(request, campaign):
        return redirect(campaign)
    if campaign.archived:
        return errors.explain(request, 403, ARCHIVED)

    playing = invitation.role == Role.PLAYER
    own = list(selectors.unattached_characters(request.user.pk, campaign)) if playing else []
    kept = list(selectors.unclaimed_characters(campaign)) if playing else []
    form = JoinForm(posted(request), initial={"name": getattr(request.user, "name", "")})
    form.offer("character", character_choices(own, kept) if playing else ())
    if form.is_valid():
        user, name = ensure_user(request, invited=True), form.cleaned_data["name"]
        remember_name(user, name)
        with form.refusals(), transaction.atomic():
            seat = invitations.accept(invitation, user, name)
            seat.token = request_token(request)
            return start_with(seat, form.cleaned_data["character"], own)
    context = {"table": campaign, "playing": playing, "form": form}
    return render(request, "accounts/join.html", context, status=form.status)


def seat_of(request: HttpRequest, campaign: Campaign) -> Member | None:
    user = request.user
    return campaign.members.filter(user=user).first() if isinstance(user, User) else None


def character_choices(own: list[Character], kept: list[Character]) -> list[tuple[str, Text]]:
    return [
        (NEW_CHARACTER, Message("Build a new one")),
        *((each.id, Message("Bring {name}", name=each.title)) for each in own),
        *((each.id, Message("Play {name}", name=each.title)) for each in kept),
        (DECIDE_LATER, Message("Decide later")),
    ]


def start_with(seat: Member, choice: str, own: list[Character]) -> HttpResponse:
    if choice in ("", DECIDE_LATER):
        return redirect(seat.campaign)
    if choice == NEW_CHARACTER:
        return redirect("builder", seat.campaign_id, start_draft(seat))
    if any(each.id == choice for each in own):
        return redirect("sheet", seat.campaign_id, claiming.bring(seat, choice))
    claiming.claim(seat, choice)
    return redirect("sheet", seat.campaign_id, choice)


@login_not_required
@never_cache
def take_seat(request: HttpRequest, seat_key: str) -> HttpResponse:
    links = selectors.open_seat_links().select_related("seat__campaign")
    link = links.filter(digest=digest(seat_key)).first()
    if link is None:
        return errors.explain(request, 404, invitations.WITHDRAWN)
    seat = link.seat
    if request.method == "POST":
        move = seats.take_seat(link, ensure_user(request, invited=True))
        if move is None:
            return redirect(seat.campaign)
        request.session[access.SEAT_TAKEN] = {"seat": seat.id, "move": move.id}
        return redirect("my_sheet", seat.campaign_id)
    own = seat_of(request, seat.campaign)
    context = {
        "seat": seat,
        "names": [each.title for each in selectors.started_characters(seat)],
        "own_seat": own,
        "own_names": [each.title for each in selectors.started_characters(own)] if own else [],
    }
    return render(request, "accounts/take_seat.html", context)
