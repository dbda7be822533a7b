import json

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.live.streams import VIEWER_HEADER, Viewer
from campaigns.models import Member

RETRY_MS = 2000


@require_safe
def stream(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return open_stream(access.member(request, campaign_id))


def open_stream(member: Member) -> HttpResponse:
    """The first event of a stream, which `Streams` then holds open.

    Under a server without it, such as `runserver`, the response just ends and the browser asks
    again, so pages stay fresh by polling.
    """
    seen = member.changes_seen
    seat = member.watcher_id or (member.id if member.user_id else "")
    viewer = Viewer(seat, member.is_referee, seen, member.private_changes)
    response = HttpResponse(f"retry: {RETRY_MS}\ndata: {seen}\n\n", "text/event-stream")
    response["Cache-Control"] = "no-store"
    response["X-Accel-Buffering"] = "no"
    response[VIEWER_HEADER] = json.dumps(viewer)
    return response
