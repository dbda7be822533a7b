from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import access

RETRY_MS = 2000


@require_safe
def stream(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The first event of a stream, which `Streams` then holds open.

    Under a server without it, such as `runserver`, the response just ends and the browser asks
    again, so pages stay fresh by polling.
    """
    member = access.member(request, campaign_id)
    return HttpResponse(
        f"retry: {RETRY_MS}\ndata: {member.changes_seen}\n\n",
        content_type="text/event-stream",
        headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no", "X-Role": member.role},
    )
