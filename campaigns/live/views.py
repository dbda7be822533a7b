import json

from django.http import HttpRequest, HttpResponse
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.live.streams import VIEWER_HEADER, Viewer, Wording
from campaigns.models import Member

RETRY_MS = 2000


@require_safe
def stream(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = access.member(request, campaign_id)
    takes_patches = "patches" in request.GET and not member.is_referee
    wording = f"{get_language()} {get_current_timezone_name()}"
    return open_stream(member, wording if takes_patches else None)


def open_stream(member: Member, wording: Wording | None = None) -> HttpResponse:
    """The first event of a stream, which `Streams` then holds open.

    Under a server without it, such as `runserver`, the response just ends and the browser asks
    again, so pages stay fresh by polling.
    """
    seen = member.changes_seen
    seat = member.watcher_id or (member.id if member.user_id else "")
    viewer = Viewer(seat, member.is_referee, seen, member.private_changes, wording)
    response = HttpResponse(f"retry: {RETRY_MS}\ndata: {seen}\n\n", "text/event-stream")
    response["Cache-Control"] = "no-store"
    response["X-Accel-Buffering"] = "no"
    response[VIEWER_HEADER] = json.dumps(viewer)
    return response
