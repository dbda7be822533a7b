"""Load the viewer's seat and authorise it in one step: 404 for outsiders, 403 for a wrong role."""

import hashlib

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest

from campaigns.models import Member
from rules.messages import Message


def member(request: HttpRequest, campaign_id: str) -> Member:
    seats = Member.objects.select_related("campaign")
    try:
        seat = seats.get(campaign_id=campaign_id, user_id=request.user.pk or "")
    except Member.DoesNotExist:
        raise Http404 from None
    seat.token = request_token(request)
    return seat


def player(request: HttpRequest, campaign_id: str) -> Member:
    """A player or a referee."""
    seat = member(request, campaign_id)
    if not seat.plays:
        raise PermissionDenied(Message("Spectators can watch, but change nothing."))
    return seat


def referee(request: HttpRequest, campaign_id: str) -> Member:
    seat = member(request, campaign_id)
    if not seat.is_referee:
        raise PermissionDenied(Message("Only a referee can do that."))
    return seat


def owner(request: HttpRequest, campaign_id: str) -> Member:
    seat = referee(request, campaign_id)
    if not seat.is_owner:
        raise PermissionDenied(Message("Only the campaign's owner can do that."))
    return seat


def request_token(request: HttpRequest) -> str:
    """The same for two requests only if one page sent the same thing to the same address."""
    if not request.POST.get("once"):
        return ""
    sent = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(ascii((request.user.pk, request.path, sent)).encode()).hexdigest()[:32]
