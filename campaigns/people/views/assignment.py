"""The pages that give a character a player, or a campaign."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.core.forms import posted
from campaigns.core.responses import flash, show_page
from campaigns.models import Member, Role
from campaigns.people import selectors
from campaigns.people.forms import BringForm, PlayerForm
from campaigns.people.services import claiming
from characters import access
from rules.messages import Message


@require_POST
def claim_character(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    claiming.claim(campaign_access.player(request, campaign_id), character_id)
    return show_page(request, "sheet", campaign_id, character_id)


def give_character(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.get_character_as_referee(request, campaign_id, character_id)
    campaign_access.at_table(member)
    seats = selectors.players(member.campaign).values_list("id", "name")
    form = PlayerForm(posted(request), initial={"seat": character.player_id or ""})
    form.offer("seat", [*seats, ("", _("Whoever claims it"))])
    if form.is_valid():
        with form.refusals():
            claiming.give(member, character.id, form.cleaned_data["seat"])
            return redirect("sheet", campaign_id, character.id)
    context = {"member": member, "character": character, "form": form}
    return render(request, "people/give.html", context, status=form.status)


def choose_campaign(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    """Lists the campaigns that an unattached character could join."""
    member, character = access.get_editable_character(request, campaign_id, character_id)
    if not member.campaign.personal:
        return redirect("sheet", campaign_id, character.id)
    seats = Member.objects.select_related("campaign").filter(
        user_id=member.user_id,
        campaign__system_key=member.campaign.system_key,
        campaign__personal=False,
        campaign__archived=False,
    )
    seats = seats.exclude(role=Role.SPECTATOR).order_by("-joined")
    context = {"member": member, "character": character, "seats": seats}
    return render(request, "people/choose_campaign.html", context)


def bring_character(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Lists the player's unattached characters, and brings one into this campaign."""
    member = campaign_access.at_table(campaign_access.player(request, campaign_id))
    # What a player has outside the campaign is not for a referee who is viewing as them.
    own = (
        []
        if member.watched
        else list(selectors.unattached_characters(member.user_id, member.campaign))
    )
    if request.method != "POST":
        return render(request, "people/bring.html", {"member": member, "own": own})
    form = BringForm(request.POST)
    form.offer("character", [(each.id, each.name) for each in own])
    copy_id = claiming.bring(member, form.require()["character"])
    flash(request, Message("Brought in. The original stays on your home page."))
    return redirect("sheet", campaign_id, copy_id)
