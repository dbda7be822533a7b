"""Clearing away what visitors left behind, and nothing that a person made."""

import asyncio
import hashlib
import json
import logging
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from campaigns.models import Campaign, Member
from campaigns.table.models import Roll
from characters.models import Character
from fenaria.accounts.models import User
from fenaria.hosting.models import CachedValue, Seal, Tally
from fenaria.transfer import uploads

PATIENCE = timedelta(days=7)
FIRST_WAIT, LATER_WAIT = 60, 6 * 3600  # seconds
WRITTEN = ("name", "age", "appearance", "biography", "portrait", "private_notes", "referee_notes")

logger = logging.getLogger(__name__)


async def keep_clearing() -> None:
    await asyncio.sleep(FIRST_WAIT)
    while True:
        await asyncio.to_thread(clear_unattended)
        await asyncio.sleep(LATER_WAIT)


def clear_unattended() -> None:
    try:
        clear_away()
    except Exception:
        logger.exception("Clearing away failed, and will be tried again")
    finally:
        connection.close()


def seal(demo: Campaign) -> None:
    """Call this once a demo is made. One with no seal is never cleared away."""
    Seal.objects.create(campaign=demo, digest=digest(Campaign.objects.get(id=demo.id)))


def clear_away() -> tuple[int, int]:
    """Return how many demos and how many guests went."""
    now = timezone.now()
    since = now - PATIENCE
    demos = sum(clear_demo(each, since) for each in ids(idle_demos(since)))
    guests = sum(clear_guest(each, since) for each in ids(idle_guests(since)))
    Session.objects.filter(expire_date__lt=now).delete()
    CachedValue.objects.filter(expires__lt=now).delete()
    Tally.objects.filter(ends__lt=now.timestamp()).delete()
    uploads.drop_expired()
    return demos, guests


def ids(rows: QuerySet[Any]) -> list[str]:
    return list(rows.values_list("id", flat=True))


def idle_demos(since: datetime) -> QuerySet[Campaign]:
    accounts = Member.objects.filter(campaign=OuterRef("id"), user__email__gt="")
    demos = Campaign.objects.filter(demo=True, seal__isnull=False, created__lt=since)
    return demos.exclude(actions__at__gte=since).exclude(Exists(accounts))


def idle_guests(since: datetime) -> QuerySet[User]:
    idle = User.objects.filter(email="", joined__lt=since).exclude(last_login__gte=since)
    return idle.exclude(seats__campaign__personal=False)


@transaction.atomic
def clear_demo(campaign_id: str, since: datetime) -> bool:
    # The lock of every action, so that a visitor who is back this instant loses nothing.
    demo = Campaign.objects.select_for_update().filter(id=campaign_id).first()
    if not demo or not idle_demos(since).filter(id=demo.id, seal__digest=digest(demo)).exists():
        return False
    demo.delete()
    return True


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
    blank = campaign.system.build().to_json()
    return [
        each
        for each in campaign.characters.order_by("created")
        if not each.is_draft or each.build != blank or any(getattr(each, x) for x in WRITTEN)
    ]
