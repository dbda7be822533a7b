"""Agreeing to a seat's move, reversing it, and removing an empty seat."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.core.responses import back, flash
from campaigns.people.forms import MoveForm
from campaigns.people.services import seats
from rules.messages import Message


@require_POST
def agree_to_merge(request: HttpRequest, campaign_id: str, seat_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    seats.agree_to_merge(member, seat_id, MoveForm(request.POST).require()["move"])
    flash(request, Message("The seats are one. You can move it back under Settings."))
    return back(request, member.campaign)


@require_POST
def undo_seat_move(request: HttpRequest, campaign_id: str, seat_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    seats.undo_move(member, seat_id, MoveForm(request.POST).require()["move"])
    return back(request, member.campaign)


@require_POST
def give_seat_back(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    seats.give_back(member, MoveForm(request.POST).require()["move"])
    request.session.pop(access.SEAT_TAKEN, None)
    seated = member.campaign.members.filter(user=member.user_id).exists()
    return redirect(member.campaign if seated else "home")


@require_POST
def keep_seat(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.own_seat(request, campaign_id)
    request.session.pop(access.SEAT_TAKEN, None)
    return back(request, member.campaign)


@require_POST
def delete_seat(request: HttpRequest, campaign_id: str, seat_id: str) -> HttpResponse:
    member = access.referee(request, campaign_id)
    seats.delete_empty_seat(member, seat_id)
    return back(request, member.campaign)
