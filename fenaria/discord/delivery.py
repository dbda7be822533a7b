"""Posts in the background, so that Discord never slows or fails a request."""

import asyncio
import logging
from datetime import timedelta

import httpx
from django.db import DatabaseError, connection
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone, translation

from campaigns.journal.models import Event
from fenaria.discord.models import Trouble, Webhook
from fenaria.discord.posts import compose

TOPICS = ("roll", "xp")
EVERY = 2  # seconds
TIMEOUT = 10
LEASE = timedelta(seconds=60)  # longer than a post can take
LONGEST_WAIT = 900
STALE = timedelta(days=1)

logger = logging.getLogger(__name__)


async def keep_posting() -> None:
    while True:
        await asyncio.sleep(EVERY)
        await asyncio.to_thread(_round)


def _round() -> None:
    try:
        post_what_is_due()
    except DatabaseError:
        logger.warning("Discord posts wait for the database")
    finally:
        connection.close()


def public_events() -> QuerySet[Event]:
    """History that came in a file has no actor, and is nobody's news."""
    recent = Event.objects.filter(
        action__at__gt=timezone.now() - STALE, action__actor__isnull=False
    )
    return recent.filter(secret=False, topic__in=TOPICS)


def post_what_is_due(transport: httpx.BaseTransport | None = None) -> None:
    now = timezone.now()
    waiting = public_events().filter(campaign=OuterRef("campaign"), id__gt=OuterRef("posted"))
    due = Webhook.objects.filter(Exists(waiting), due__lte=now).exclude(trouble=Trouble.GONE)
    for hook in due:
        # Of several server processes, the one that moves `due` does the posting.
        row = Webhook.objects.filter(id=hook.id)
        if row.filter(due=hook.due).update(due=timezone.now() + LEASE):
            with httpx.Client(
                transport=transport, timeout=TIMEOUT, follow_redirects=False
            ) as client:
                wait = post(client, hook)
            due_again = timezone.now() + timedelta(seconds=min(wait, LONGEST_WAIT))
            row.update(
                due=due_again, posted=hook.posted, failures=hook.failures, trouble=hook.trouble
            )


def post(client: httpx.Client, hook: Webhook) -> float:
    """Send one message, note on `hook` how it went, and return how many seconds to wait."""
    events = public_events().filter(campaign_id=hook.campaign_id, id__gt=hook.posted)
    with translation.override(hook.language):
        message, last = compose(list(events.order_by("id")[:30]))
    try:
        # Without `wait`, Discord reports success even for a message that it drops.
        answer = client.post(httpx.URL(hook.address).copy_add_param("wait", "true"), json=message)
    except httpx.HTTPError:
        return _back_off(hook)
    if answer.status_code == 429:
        return _seconds(answer.headers.get("Retry-After", ""))
    if answer.status_code in (401, 403, 404):
        hook.trouble = Trouble.GONE  # Discord asks that such a webhook never be tried again
        return 0
    if not answer.is_success and not answer.is_client_error:
        return _back_off(hook)
    hook.posted, hook.failures = max(hook.posted, last), 0
    hook.trouble = "" if answer.is_success else Trouble.REJECTED
    spent = answer.headers.get("X-RateLimit-Remaining") == "0"
    return _seconds(answer.headers.get("X-RateLimit-Reset-After", "")) if spent else 0


def _back_off(hook: Webhook) -> float:
    hook.failures += 1
    hook.trouble = Trouble.UNREACHABLE
    return 5 << min(hook.failures, 8)


def _seconds(header: str) -> float:
    return float(header) if header.replace(".", "", 1).isdecimal() else 5
