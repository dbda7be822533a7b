"""Posts in the background, so that Discord never slows or fails a request."""

import re
from datetime import timedelta
from importlib.metadata import version
from typing import Any

import httpx
from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation

from campaigns.journal.models import Event
from campaigns.models import Campaign
from campaigns.sessions.planning.events import ANNOUNCEMENTS, REMINDER
from campaigns.table.talk.models import ChatMessage, Kind
from fenaria.discord.models import Trouble, Webhook
from fenaria.discord.posts import compose

TOPICS = ("roll", "xp")
TIMEOUT = 10  # seconds
LEASE = timedelta(seconds=60)  # longer than a post can take
LONGEST_WAIT = 900
STALE = timedelta(days=1)
DEFAULT_WAIT = 5
AT_ONCE = 30

# The address that Discord gives out has no version, and so reaches one that counts milliseconds.
API_VERSION = 10
FORUM_NEEDS_THREAD = 220001  # one of its JSON error codes


def public_events() -> QuerySet[Event]:
    """History that came in a file has no actor, and is nobody's news."""
    recent = Event.objects.public().filter(
        action__at__gt=timezone.now() - STALE, action__actor__isnull=False
    )
    return recent.filter(Q(topic__in=TOPICS) | Q(kind__in=(*ANNOUNCEMENTS, REMINDER.key)))


def public_messages() -> QuerySet[ChatMessage]:
    return ChatMessage.objects.public().filter(at__range=(timezone.now() - STALE, timezone.now()))


def post_what_is_due(transport: httpx.BaseTransport | None = None) -> None:
    now = timezone.now()
    waiting = public_events().filter(campaign=OuterRef("campaign"), id__gt=OuterRef("posted"))
    talk = public_messages().filter(campaign=OuterRef("campaign"), at__gt=OuterRef("talk_posted"))
    has_news = (
        Exists(waiting) | Exists(talk.filter(kind=Kind.ROLL)) | Q(Exists(talk), posts_talk=True)
    )
    # No wait is longer than `LONGEST_WAIT`, unless the clock was ahead when it was set.
    ready = Q(due__lte=now) | Q(due__gt=now + LEASE + timedelta(seconds=LONGEST_WAIT))
    due = Webhook.objects.filter(has_news, ready).exclude(trouble=Trouble.GONE)
    for hook in due:
        # Of several server processes, the one that moves `due` does the posting.
        row = Webhook.objects.filter(id=hook.id)
        if row.filter(due=hook.due).update(due=timezone.now() + LEASE):
            trouble_before = hook.trouble
            with httpx.Client(
                transport=transport, timeout=TIMEOUT, follow_redirects=False
            ) as client:
                wait = post(client, hook)
            due_again = timezone.now() + timedelta(seconds=min(wait, LONGEST_WAIT))
            row.filter(talk_posted__lt=hook.talk_posted).update(talk_posted=hook.talk_posted)
            row.update(
                due=due_again, posted=hook.posted, failures=hook.failures, trouble=hook.trouble
            )
            if hook.trouble != trouble_before:  # which the campaign's home shows
                for campaign in Campaign.objects.filter(id=hook.campaign_id):
                    campaign.restamp()


def post(client: httpx.Client, hook: Webhook) -> float:
    """Send one message, note on `hook` how it went, and return how many seconds to wait."""
    events = public_events().filter(campaign_id=hook.campaign_id, id__gt=hook.posted)
    talk = public_messages().filter(campaign=hook.campaign_id, at__gt=hook.talk_posted)
    talk = talk if hook.posts_talk else talk.filter(kind=Kind.ROLL)
    events = events.select_related("action").defer("action__changes")
    with translation.override(hook.language):
        message, last, last_said = compose(
            hook, events.order_by("id")[:AT_ONCE], talk.order_by("at")[:AT_ONCE]
        )
    if not message["content"]:  # it was deleted meanwhile
        return 0
    try:
        answer = client.post(endpoint(hook.address), json=message, headers=user_agent())
    except httpx.HTTPError:
        return _back_off(hook, Trouble.UNREACHABLE)
    body = _json(answer)
    if answer.status_code == 429:
        return _seconds(body.get("retry_after", answer.headers.get("Retry-After")))
    if answer.status_code in (401, 404):
        hook.trouble = Trouble.GONE  # Discord asks that such a webhook never be tried again
        return 0
    if body.get("code") == FORUM_NEEDS_THREAD:
        return _back_off(hook, Trouble.FORUM)
    if not answer.is_success and answer.status_code not in (400, 413):  # those blame the message
        return _back_off(hook, Trouble.UNREACHABLE)
    hook.posted, hook.failures = max(hook.posted, last), 0
    hook.talk_posted = last_said
    hook.trouble = "" if answer.is_success else Trouble.REJECTED
    spent = answer.headers.get("X-RateLimit-Remaining") == "0"
    return _seconds(answer.headers.get("X-RateLimit-Reset-After")) if spent else 0


def endpoint(address: str) -> httpx.URL:
    versioned = re.sub(r"/api/(v\d+/)?webhooks/", f"/api/v{API_VERSION}/webhooks/", address)
    # Without `wait`, Discord reports success even for a message that it drops.
    return httpx.URL(versioned).copy_add_param("wait", "true")


def user_agent() -> dict[str, str]:
    """In the form that Discord's reference requires."""
    site = httpx.URL(settings.PUBLIC_URL or "http://localhost")  # spelled in ASCII
    return {"User-Agent": f"DiscordBot ({site}, {version('fenaria')})"}


def _json(answer: httpx.Response) -> dict[str, Any]:
    """The answer's JSON object, or an empty one: an outage or a firewall answers in HTML."""
    try:
        body = answer.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _back_off(hook: Webhook, trouble: Trouble) -> float:
    hook.failures += 1
    hook.trouble = trouble
    return DEFAULT_WAIT << min(hook.failures, 8)


def _seconds(stated: object) -> float:
    text = str(stated)
    return float(text) if text.replace(".", "", 1).isdecimal() else DEFAULT_WAIT
