"""On PostgreSQL, carries every process's nudges to this process's streams."""

import json
from threading import Event

from django.db import connection

from campaigns.live.hub import CHANNEL, Nudge, hub

STOP_CHECK = 0.2  # seconds between looks at whether the server is stopping
CONNECT_WAIT = 5

listening = Event()


def relay_nudges(stopping: Event) -> None:
    """A background task. It blocks, since psycopg's async connections fail on Windows' loop."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(f"LISTEN {CHANNEL}")
    hub.end_all_from_thread()  # they may have missed nudges, and will catch up as they reconnect
    listening.set()
    try:
        while not stopping.is_set():
            for notice in connection.connection.notifies(timeout=STOP_CHECK):
                hub.publish_from_thread(Nudge(*json.loads(notice.payload)))
    finally:
        listening.clear()


def wait_for_relay() -> None:
    """A stream that opened before the relay would be ended at once, as having missed nudges."""
    if connection.vendor == "postgresql":
        listening.wait(CONNECT_WAIT)
