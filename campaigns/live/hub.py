"""This process's open streams, by campaign."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

CHANNEL = "fenaria"


class Nudge(NamedTuple):
    campaign: str
    changes: int = 0
    secret_changes: int = 0
    reauthorise: bool = False  # the seats changed: every stream ends, and its page asks again
    private_changes: Mapping[str, int] = {}  # the new counts of the seats that this change named


class Listener:
    """Holds only the latest counts, so a slow phone costs no memory."""

    def __init__(self) -> None:
        self.latest: Nudge | None = None
        self.private_changes: dict[str, int] = {}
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
        self.loop = asyncio.get_running_loop()
        self.listeners.setdefault(campaign, set()).add(listener)
        try:
            yield listener
        finally:
            self.listeners[campaign].remove(listener)
            if not self.listeners[campaign]:
                del self.listeners[campaign]
            if not self.listeners:
                self.loop = None

    def publish(self, nudge: Nudge) -> None:
        for listener in self.listeners.get(nudge.campaign, ()):
            listener.latest = nudge
            listener.private_changes.update(nudge.private_changes)
            listener.ended |= nudge.reauthorise
            listener.woken.set()

    def end_all(self) -> None:
        for listeners in self.listeners.values():
            for listener in listeners:
                listener.end()

    def publish_from_thread(self, nudge: Nudge) -> None:
        self._call_in_loop(partial(self.publish, nudge))

    def end_all_from_thread(self) -> None:
        self._call_in_loop(self.end_all)

    def _call_in_loop(self, call: Callable[[], None]) -> None:
        if loop := self.loop:
            loop.call_soon_threadsafe(call)


hub = Hub()
