"""Holds server-sent event streams open, at the cost of no thread and no database connection."""

import asyncio
import json
import logging
import re
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any

import psycopg
from django.db import connection

from campaigns.live.hub import CHANNEL, Listener, Nudge, hub

Packet = dict[str, Any]
Receive = Callable[[], Awaitable[Packet]]
Send = Callable[[Packet], Awaitable[None]]
Application = Callable[[Packet, Receive, Send], Awaitable[None]]
Chore = Callable[[], Coroutine[Any, Any, None]]

STREAM = re.compile(r"/c/([\w-]+)/live/")
HEARTBEAT = 20  # seconds: often enough for proxies, and for a page to notice a dead connection
BEATS = 90  # then the stream ends, and its page is authorised afresh

logger = logging.getLogger(__name__)


class Streams:
    """ASGI middleware. The `stream` view authorises; this keeps its response going.

    Each of `alongside` runs as a task for as long as the server does.
    """

    def __init__(self, application: Application, alongside: Sequence[Chore] = ()) -> None:
        self.application = application
        self.chores = alongside

    async def __call__(self, scope: Packet, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.live(receive, send)
        elif scope["method"] == "GET" and (found := STREAM.fullmatch(scope["path"])):
            # Listening starts before the view reads the count, so no change falls between them.
            with hub.listening(found[1]) as listener:
                await self.stream(scope, receive, send, listener)
        else:
            await self.application(scope, receive, send)

    async def live(self, receive: Receive, send: Send) -> None:
        await receive()
        hub.loop = asyncio.get_running_loop()
        tried = asyncio.Event()
        relay = asyncio.create_task(relay_notifications(tried))
        relay.add_done_callback(lambda _: tried.set())
        await tried.wait()  # a stream that opened any sooner would be ended, as having missed news
        tasks = [relay, *(asyncio.create_task(chore()) for chore in self.chores)]
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        hub.loop = None
        await send({"type": "lifespan.shutdown.complete"})

    async def stream(self, scope: Packet, receive: Receive, send: Send, listener: Listener) -> None:
        role = b""

        async def keep_open(packet: Packet) -> None:
            nonlocal role
            if packet["type"] == "http.response.start":
                role = dict(packet["headers"]).get(b"x-role", b"")
                packet["headers"] = [h for h in packet["headers"] if h[0] != b"content-length"]
            elif role:
                packet["more_body"] = True
            await send(packet)

        await self.application(scope, receive, keep_open)
        if role:
            leaving = asyncio.create_task(end_on_disconnect(receive, listener))
            try:
                await forward(listener, send, referee=role == b"referee")
            finally:
                leaving.cancel()


async def end_on_disconnect(receive: Receive, listener: Listener) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.end()


async def forward(listener: Listener, send: Send, *, referee: bool) -> None:
    async def write(text: str) -> None:
        await send({"type": "http.response.body", "body": text.encode(), "more_body": True})

    told, beats = None, 0
    while not listener.ended and beats < BEATS:
        try:
            await asyncio.wait_for(listener.woken.wait(), HEARTBEAT)
        except TimeoutError:
            beats += 1
            await write("event: beat\ndata:\n\n")
        listener.woken.clear()
        if nudge := listener.latest if referee else listener.latest_public:
            count = nudge.changes + (nudge.secret_changes if referee else 0)
            if count != told:
                await write(f"data: {count}\n\n")
            told = count
    await write("retry: 100\n\n")
    await send({"type": "http.response.body"})


async def relay_notifications(tried: asyncio.Event) -> None:
    """On PostgreSQL, carry every process's nudges to this one's streams."""
    if connection.vendor != "postgresql":
        return
    options = connection.get_connection_params()
    options = {k: v for k, v in options.items() if k not in ("cursor_factory", "context")}
    while True:
        with suppress(psycopg.OperationalError):
            async with await psycopg.AsyncConnection.connect(
                **{"keepalives_idle": 30, **options}, autocommit=True
            ) as database:
                await database.execute(f"LISTEN {CHANNEL}")
                hub.end_all()  # they may have missed nudges, and will catch up as they reconnect
                tried.set()
                async for notice in database.notifies():
                    hub.publish(Nudge(*json.loads(notice.payload)))
        tried.set()
        logger.warning("Live updates lost the database; reconnecting")
        await asyncio.sleep(1)
