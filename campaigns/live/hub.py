"""This process's open streams, by campaign."""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

CHANNEL = "fenaria"
FOR_REFEREES = "referees"  # a topic that concerns every referee, and that nobody else is told
PRESENT_FOR = 35  # seconds after a seat was last named


class Nudge(NamedTuple):
    campaign: str
    changes: int = 0
    secret_changes: int = 0
    reauthorise: bool = False  # the seats changed: every stream ends, and its page asks again
    private_changes: Mapping[str, int] = {}  # the new counts of the seats that this change named
    present: Sequence[str] = ()  # seats that are connected. Such a nudge says nothing else
    # The characters and seats that its public part concerns. None if it may concern any page.
    topics: Sequence[str] | None = None
    signed_out: str = ""  # a seat whose streams end. Such a nudge says nothing else


class Listener:
    """Holds only the latest counts, so a slow phone costs no memory."""

    def __init__(self, campaign: str = "") -> None:
        self.campaign = campaign
        self.latest: Nudge | None = None
        self.private_changes: dict[str, int] = {}
        self.topics: set[str] | None = set()  # of all the nudges since the stream last spoke
        self.seat = ""
        self.ended = False
        self.woken = asyncio.Event()

    def add_topics(self, topics: Sequence[str] | None) -> None:
        self.topics = None if topics is None or self.topics is None else {*self.topics, *topics}

    def take_topics(self) -> set[str] | None:
        taken, self.topics = self.topics, set()
        return taken

    def end(self) -> None:
        self.ended = True
        self.woken.set()


class Hub:
    def __init__(self) -> None:
        self.listeners: dict[str, set[Listener]] = {}
        self.named: dict[str, dict[str, float]] = {}  # by campaign: when each seat last was
        self.loop: asyncio.AbstractEventLoop | None = None

    @contextmanager
    def listening(self, campaign: str) -> Iterator[Listener]:
        listener = Listener(campaign)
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

    def present(self, campaign: str) -> list[str]:
        since = time.monotonic() - PRESENT_FOR
        return sorted(seat for seat, at in self.named.get(campaign, {}).items() if at > since)

    def mark_present(self, campaign: str, seats: Iterable[str]) -> None:
        before, now = self.present(campaign), time.monotonic()
        # The campaign goes to the end, so that those where all have gone gather at the front.
        self.named[campaign] = self.named.pop(campaign, {}) | dict.fromkeys(seats, now)
        while self.named and not self.present(oldest := next(iter(self.named))):
            del self.named[oldest]
        for listener in (
            self.listeners.get(campaign, ()) if self.present(campaign) != before else ()
        ):
            listener.woken.set()

    def publish(self, nudge: Nudge) -> None:
        if nudge.present:
            self.mark_present(nudge.campaign, nudge.present)
            return
        for listener in self.listeners.get(nudge.campaign, ()):
            if nudge.signed_out:
                if listener.seat == nudge.signed_out:
                    listener.end()
                continue
            listener.latest = nudge
            listener.add_topics(nudge.topics)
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
