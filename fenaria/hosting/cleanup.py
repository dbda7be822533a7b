"""Clearing away what visitors left behind, and nothing that a person made."""

import hashlib
import json
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Member
from campaigns.people.selectors import WRITTEN, is_started
from campaigns.table.models import Roll
from campaigns.table.talk.models import Kind
from campaigns.world.models import Draft
from characters.models import Character
from fenaria.accounts.models import OneUseLink, User
from fenaria.hosting.models import CachedValue, Seal, Tally
from fenaria.receipts import services as receipts
from fenaria.transfer import uploads

IDLE = timedelta(days=7)
LOST_SEAT_KEPT = timedelta(days=30)  # so that its guest is told, and a move can be reversed


def seal(demo: Campaign) -> None:
    """Call this once a demo is made. One with no seal is never cleared away."""
    Seal.objects.create(campaign=demo, digest=digest(Campaign.objects.get(id=demo.id)))


def clean_up() -> tuple[int, int]:
    """Return how many demos and how many guests went."""
    now = timezone.now()
    since = now - IDLE
    demos = sum(clear_demo(each, since) for each in ids(idle_demos(since)))
    guests = sum(clear_guest(each, since) for each in ids(idle_guests(since)))
    drop_expired_sessions(now)
    OneUseLink.objects.filter(expires__lt=now).delete()
    CachedValue.objects.filter(expires__lt=now).delete()
    Tally.objects.filter(ends__lt=now.timestamp()).delete()
    uploads.drop_expired()
    receipts.drop_expired()
    return demos, guests


def drop_expired_sessions(now: datetime) -> None:
    """A guest's session stays: it is their key, and the clock may be wrong by years."""
    for session in list(Session.objects.filter(expire_date__lt=now)):
        if not User.objects.filter(id=session.get_decoded().get(SESSION_KEY), email="").exists():
            session.delete()


def ids(rows: QuerySet[Any]) -> list[str]:
    return list(rows.values_list("id", flat=True))


def idle_demos(since: datetime) -> QuerySet[Campaign]:
    accounts = Member.objects.filter(campaign=OuterRef("id"), user__email__gt="")
    demos = Campaign.objects.filter(demo=True, seal__isnull=False, created__lt=since)
    return demos.exclude(actions__at__gte=since).exclude(Exists(accounts))


def idle_guests(since: datetime) -> QuerySet[User]:
    idle = User.objects.filter(email="", joined__lt=since).exclude(last_login__gte=since)
    idle = idle.exclude(lost_seats__created__gte=timezone.now() - LOST_SEAT_KEPT)
    return idle.exclude(seats__campaign__personal=False)


@transaction.atomic
def clear_demo(campaign_id: str, since: datetime) -> bool:
    # The lock of every action, so that a visitor who is back this instant loses nothing.
    demo = Campaign.objects.select_for_update().filter(id=campaign_id).first()
    if not demo or not idle_demos(since).filter(id=demo.id, seal__digest=digest(demo)).exists():
        return False
    if has_writing(demo):
        return False
    demo.delete()
    return True


def has_writing(demo: Campaign) -> bool:
    """Talk and drafts of pages skip the journal. Its seats were filled as it was sealed."""
    sealed = demo.members.earliest("joined").joined
    said = demo.messages.filter(kind=Kind.SPEECH, at__gt=sealed)
    return said.exists() or Draft.objects.filter(member__campaign=demo).exists()


@transaction.atomic
def clear_guest(user_id: str, since: datetime) -> bool:
    guest = User.objects.select_for_update().filter(id=user_id).first()
    own = list(Campaign.objects.select_for_update(of=["self"]).filter(members__user=user_id))
    if not guest or not idle_guests(since).filter(id=user_id).exists():
        return False
    if any(campaign.actions.exists() or begun(campaign) for campaign in own):
        return False
    for campaign in own:
        campaign.delete()
    guest.delete()
    return True


def digest(demo: Campaign) -> str:
    """Looking round and rolling dice leave this as it was. Drafts and notes skip the journal."""
    characters = [[getattr(each, name) for name in (*WRITTEN, "build")] for each in begun(demo)]
    journal = demo.actions.values_list("changes", flat=True)
    changes = sum(change["model"] != Roll._meta.label_lower for each in journal for change in each)
    contents = [demo.name, demo.house, demo.library_stamp, changes, characters]
    return hashlib.sha256(json.dumps(contents, sort_keys=True).encode()).hexdigest()


def begun(campaign: Campaign) -> list[Character]:
    """Its characters, but for drafts that were opened and never touched."""
    return [each for each in campaign.characters.order_by("created") if is_started(each)]
