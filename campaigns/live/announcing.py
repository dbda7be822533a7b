"""A nudge says that a campaign changed, never what: each page then gets what it may see."""

import json
from functools import partial

from django.db import connection, transaction

from campaigns.live.hub import CHANNEL, Nudge, hub


def send(nudge: Nudge) -> None:
    """Nudge the campaign's open pages, once the transaction commits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps(nudge)])
    else:
        transaction.on_commit(partial(hub.publish_from_thread, nudge))
