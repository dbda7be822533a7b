"""Holds server-sent event streams open, at the cost of no thread and no database connection."""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from campaigns.live.hub import FOR_REFEREES, Listener, hub

Packet = dict[str, Any]
Receive = Callable[[], Awaitable[Packet]]
Send = Callable[[Packet], Awaitable[None]]
Application = Callable[[Packet, Receive, Send], Awaitable[None]]
Wording = str  # a language and a time zone, with a space between
# Given a campaign and two counts of its public changes: see `fenaria/patches.py`.
Patcher = Callable[[str, Wording, int, int], Awaitable[str]]

STREAM = re.compile(r"/c/([\w-]+)/live/(?:tv/[\w-]+/)?")
HEARTBEAT = 20  # seconds: often enough for proxies, and for a page to notice a dead connection
BEATS = 90  # then the stream ends, and its page is authorised afresh
BEATS_WITH_PATCHES = 6  # sooner, since they have content, and a session may have lapsed
VIEWER_HEADER = "x-viewer"


class Viewer(NamedTuple):
    """Whose stream it is, and their counts as it opened. The view passes it on in a header."""

    seat: str  # who is then connected; nobody, for a TV
    is_referee: bool
    changes_seen: int
    private_changes: dict[str, int]  # the parts of them that were theirs alone
    wording: Wording | None = None  # if their page takes patches

    def count(self, listener: Listener) -> int:
        if listener.latest is None:
            return self.changes_seen
        secret = listener.latest.secret_changes * self.is_referee
        return listener.latest.changes + secret + self.own_count(listener)

    def own_count(self, listener: Listener) -> int:
        return sum(listener.private_changes.get(*each) for each in self.private_changes.items())

    def is_concerned_by(self, topics: set[str]) -> bool:
        """Whatever page they are on."""
        return not self.seat or self.seat in topics or (self.is_referee and FOR_REFEREES in topics)


class Streams:
    """ASGI middleware. The `stream` view authorises; this keeps its response going."""

    def __init__(self, application: Application, patcher: Patcher) -> None:
        self.application, self.patcher = application, patcher

    async def __call__(self, scope: Packet, receive: Receive, send: Send) -> None:
        if scope["method"] == "GET" and (found := STREAM.fullmatch(scope["path"])):
            # Listening starts before the view reads the count, so no change falls between them.
            with hub.listening(found[1]) as listener:
                await self.stream(scope, receive, send, listener)
        else:
            await self.application(scope, receive, send)

    async def stream(self, scope: Packet, receive: Receive, send: Send, listener: Listener) -> None:
        viewer: Viewer | None = None

        async def keep_open(packet: Packet) -> None:
            nonlocal viewer
            if packet["type"] == "http.response.start":
                if stated := dict(packet["headers"]).get(VIEWER_HEADER.encode()):
                    viewer = Viewer(*json.loads(stated))
                dropped = (b"content-length", VIEWER_HEADER.encode())
                packet["headers"] = [each for each in packet["headers"] if each[0] not in dropped]
            elif viewer:
                packet["more_body"] = True
            await send(packet)

        await self.application(scope, receive, keep_open)
        if viewer:
            if viewer.seat:
                listener.seat = viewer.seat
                hub.mark_present(listener.campaign, [viewer.seat])
            leaving = asyncio.create_task(end_on_disconnect(receive, listener))
            try:
                await forward(listener, send, viewer, self.patcher)
            finally:
                leaving.cancel()


async def end_on_disconnect(receive: Receive, listener: Listener) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.end()


async def forward(listener: Listener, send: Send, viewer: Viewer, patcher: Patcher) -> None:
    async def write(text: str) -> None:
        await send({"type": "http.response.body", "body": text.encode(), "more_body": True})

    sent, beats, opened = viewer.changes_seen, 0, time.monotonic()
    own = sum(viewer.private_changes.values())
    present: list[str] = []
    while not listener.ended and beats < (BEATS_WITH_PATCHES if viewer.wording else BEATS):
        if listener.seat and present != (present := hub.present(listener.campaign)):
            await write(f"event: present\ndata:{' '.join(present)}\n\n")
        next_beat = opened + (beats + 1) * HEARTBEAT  # fixed, or a late one would betray a secret
        try:
            async with asyncio.timeout(next_beat - time.monotonic()):
                await listener.woken.wait()
        except TimeoutError:
            beats += 1
            await write("event: beat\ndata:\n\n")
        listener.woken.clear()
        if (count := viewer.count(listener)) != sent:
            topics, is_public = listener.take_topics(), own == (own := viewer.own_count(listener))
            named = ""
            if is_public and topics is not None and not viewer.is_concerned_by(topics):
                named = f"event: topics\ndata:{' '.join(sorted(topics - {FOR_REFEREES}))}\n\n"
                if viewer.wording and not listener.ended:
                    since, until = sent - own, count - own
                    patch = await patcher(listener.campaign, viewer.wording, since, until)
                    named += f"event: patch\ndata:[{sent},{patch}]\n\n" if patch else ""
            await write(f"{named}data: {count}\n\n")
            sent = count
    await write("retry: 100\n\n")
    await send({"type": "http.response.body"})
