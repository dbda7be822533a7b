"""The Settings page, and its buttons."""

from collections import defaultdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.forms import posted
from campaigns.core.responses import back, flash, page_view, show_page
from campaigns.core.versions import version_of
from campaigns.models import Member, Role
from campaigns.people import selectors
from campaigns.people.forms import CampaignNameForm, CoverForm, DeletionForm, SeatNameForm
from campaigns.people.services import campaign_settings, leaving, membership
from characters.selectors import PROSE
from rules.messages import Message
from rules.terms import fold


@page_view
def people(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return render_people(request, access.at_table(access.member(request, campaign_id)))


def render_people(
    request: HttpRequest,
    member: Member,
    renaming: CampaignNameForm | None = None,
    covering: CoverForm | None = None,
) -> HttpResponse:
    campaign = member.campaign
    plays = defaultdict(list)
    for character in campaign.characters.defer(*PROSE, "state", "draft").order_by("created", "id"):
        plays[character.player_id].append(character)
    seats = sorted(
        campaign.members.order_by("joined", "id"), key=lambda s: Role.values.index(s.role)
    )
    links = selectors.open_seat_links().filter(seat__campaign=campaign)
    initial = {"name": campaign.name, "version": version_of(campaign.name)}
    renaming = renaming or CampaignNameForm(initial=initial)
    covering = covering or CoverForm(None, campaign)
    context = {
        "member": member,
        "seated": [seat for seat in seats if seat.user_id],
        "vacant": [seat for seat in seats if not seat.user_id],
        "managed": {seat.id for seat in seats if selectors.manages(member, seat)} - {member.id},
        "linked": set(links.values_list("seat_id", flat=True)) if member.is_referee else (),
        "plays": plays,
        "moves": selectors.reversible_moves(campaign),
        "merge_requests": selectors.merge_requests(member),
        "renaming": renaming,
        "covering": covering,
        "nickname": SeatNameForm(initial={"nickname": member.name})["nickname"],
    }
    status = max(renaming.status, covering.status)
    return render(request, "people/people.html", context, status=status)


def rename_campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.referee(request, campaign_id))
    form = CampaignNameForm(posted(request))
    if form.is_valid():
        with form.refusals():
            campaign_settings.rename_campaign(member, **form.cleaned_data)
            flash(request, Message("Saved"))
            return show_page(request, "people", campaign_id)
    return render_people(request, member, form if form.is_bound else None)


def change_cover(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.referee(request, campaign_id))
    form = CoverForm(posted(request), member.campaign)
    if form.is_valid():
        with form.refusals():
            campaign_settings.change_cover(member, **form.cleaned_data)
            return show_page(request, "party", campaign_id)
    return render_people(request, member, covering=form)


@require_POST
def rename_seat(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.member(request, campaign_id))
    membership.rename_seat(member, SeatNameForm(request.POST).require()["nickname"])
    flash(request, Message("Saved"))
    return show_page(request, "people", campaign_id)


@require_POST
def change_role(request: HttpRequest, campaign_id: str, seat_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    membership.change_role(member, seat_id, request.POST.get("role", ""))
    return show_page(request, "people", campaign_id)


@require_POST
def hand_over(request: HttpRequest, campaign_id: str, seat_id: str) -> HttpResponse:
    member = access.owner(request, campaign_id)
    membership.check_room_for_campaign(member.campaign, seat_id)
    membership.hand_over(member, seat_id)
    return show_page(request, "people", campaign_id)


@require_POST
def remove_member(request: HttpRequest, campaign_id: str, seat_id: str) -> HttpResponse:
    leaving.remove(access.referee(request, campaign_id), seat_id)
    return show_page(request, "people", campaign_id)


@require_POST
def leave(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    leaving.leave(member)
    flash(request, Message("You left {campaign}", campaign=member.campaign.name))
    return redirect("home")


@require_POST
def archive(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.owner(request, campaign_id))
    campaign_settings.set_archived(member, request.POST.get("archived") == "yes")
    return show_page(request, "people", campaign_id)


def delete_campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.at_table(access.owner(request, campaign_id))
    form, name = DeletionForm(posted(request)), member.campaign.name
    if form.is_valid():
        if fold(form.cleaned_data["name"]) == fold(name):
            leaving.delete_campaign(member)
            flash(request, Message("{campaign} was deleted", campaign=name))
            return redirect("home")
        form.add_error("name", _("That is not this campaign's name."))
    context = {"member": member, "form": form}
    return render(request, "people/delete_campaign.html", context, status=form.status)


@require_POST
def view_as_player(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """View the campaign as one seat or, with none named, as a player who has just joined."""
    member = access.at_table(access.referee(request, campaign_id))
    seats = member.campaign.members.values_list("id", flat=True)
    seat_id = next((each for each in seats if each == request.POST.get("seat")), access.NEWCOMER)
    watching = request.session.get(access.WATCHING, {})
    request.session[access.WATCHING] = watching | {campaign_id: seat_id}
    return redirect("party", campaign_id)


@require_POST
def stop_viewing(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.own_seat(request, campaign_id)
    watching = request.session.get(access.WATCHING, {})
    request.session[access.WATCHING] = {k: v for k, v in watching.items() if k != campaign_id}
    return back(request, member.campaign)
