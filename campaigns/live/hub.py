"""This process's open streams, by campaign."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

CHANNEL = "fenaria"


class Nudge(NamedTuple):
    campaign: str
    changes: int = 0
    secret_changes: int = 0
    public: bool = True
    reauthorise: bool = False  # the seats changed: every stream ends, and its page asks again


class Listener:
    """Holds only the latest nudges, so a slow phone costs no memory."""

    def __init__(self) -> None:
        self.latest: Nudge | None = None
        self.latest_public: Nudge | None = None
        self.ended = False
        self.woken = asyncio.Event()

    def end(self) -> None:
        self.ended = True
        self.woken.set()


class Hub:
    def __init__(self) -> None:
        self.listeners: dict[str, set[Listener]] = {}
        self.loop: asyncio.AbstractEventLoop | None = None

    @contextmanager
    def listening(self, campaign: str) -> Iterator[Listener]:
        listener = Listener()
        self.listeners.setdefault(campaign, set()).add(listener)
        try:
            yield listener
        finally:
            self.listeners[campaign].remove(listener)
            if not self.listeners[campaign]:
                del self.listeners[campaign]

    def publish(self, nudge: Nudge) -> None:
        for listener in self.listeners.get(nudge.campaign, ()):
            listener.latest = nudge
            listener.latest_public = nudge if nudge.public else listener.latest_public
            listener.ended |= nudge.reauthorise
            listener.woken.set()

    def publish_from_thread(self, nudge: Nudge) -> None:
        if self.loop:
            self.loop.call_soon_threadsafe(self.publish, nudge)

    def end_all(self) -> None:
        for listeners in self.listeners.values():
            for listener in listeners:
                listener.end()


hub = Hub()
