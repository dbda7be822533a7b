"""A nudge says that a campaign changed, never what: each page then fetches what it may see."""

import json
from collections.abc import Sequence
from functools import partial

from django.db import connection, transaction

from campaigns.journal.models import Event
from campaigns.live.hub import CHANNEL, Nudge, hub
from campaigns.models import Campaign


def announce(campaign: Campaign, events: Sequence[Event]) -> None:
    """Count a change, and nudge the campaign's open pages once the transaction commits."""
    public = any(not event.secret or event.reader_id for event in events)
    campaign.changes += public
    campaign.secret_changes += not public
    campaign.save(update_fields=["changes", "secret_changes"])
    campaign.loaded = campaign.columns()
    seats = any(event.topic == "people" for event in events)
    send(Nudge(campaign.id, campaign.changes, campaign.secret_changes, reauthorise=seats))


def send(nudge: Nudge) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps(nudge)])
    else:
        transaction.on_commit(partial(hub.publish_from_thread, nudge))
