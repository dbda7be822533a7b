"""A turn order that the referee arranges. However it changes, everyone acts once a round."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Annotated

from pydantic import Field

from rules.imperial.checks import Count, Rank
from rules.imperial.npcs import Npc
from rules.imperial.tallies import Tallies
from rules.messages import Message, Refusal, Text
from rules.npcs import BaseFight, next_numbers, numbered
from rules.records import Key, Name, Record, unwritten
from rules.vitals import Vitals

MOST_PLACES = 100


class Place(Record):
    """A character's place has the character's id. Only an NPC's has a name and counters."""

    id: Key
    name: Name = ""
    hidden: bool = False
    counters: Tallies = ()
    acted: bool = False
    npc: Npc | None = unwritten(None)  # none for a bare name
    vitals: Vitals | None = unwritten(None)
    dice: tuple[Count, Rank] | None = unwritten(None)  # a bare name's last attribute and rank
    met: bool = unwritten(False)  # players saw it before it was hidden, so it keeps its number
    numbers_shown: bool = unwritten(False)

    @property
    def is_npc(self) -> bool:
        return bool(self.name)

    @property
    def is_known(self) -> bool:
        return self.met or not self.hidden

    def as_npc(self) -> Npc:
        """A bare name rolls its one pool of dice for everything."""
        return self.npc or (
            Npc.rolling(self.name, *self.dice) if self.dice else Npc(name=self.name)
        )

    @property
    def seen_by_players(self) -> "Place":
        counters = self.counters if self.numbers_shown else ()
        return self.replace(counters=counters, npc=None, vitals=None, dice=None)


class Order(BaseFight):
    round: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    places: Annotated[tuple[Place, ...], Field(max_length=MOST_PLACES)] = ()
    # Characters who acted in this round and then left, and so do not act again if they come back.
    acted_and_left: Annotated[tuple[Key, ...], Field(max_length=1000)] = ()
    # Whose turns have begun in this round, and for whom the fight's start must not come again.
    started: Annotated[tuple[Key, ...], Field(max_length=5000)] = unwritten(())
    opened: Annotated[tuple[Key, ...], Field(max_length=5000)] = unwritten(())

    @property
    def acting(self) -> Place | None:
        return next((place for place in self.places if not place.acted), None)

    def place(self, place_id: str) -> Place:
        for place in self.places:
            if place.id == place_id:
                return place
        raise Refusal(Message("They are no longer in the fight."))

    def uses_by_npc(self) -> list[tuple[Text, set[str]]]:
        return [
            (place.name, {key for part in (place.npc, place.vitals) if part for key in part.uses()})
            for place in self.places
            if place.is_npc
        ]

    @cached_property
    def seen_by_players(self) -> "Order":
        """The order without the hidden, so that not even a pause gives one away."""
        shown = [place.seen_by_players for place in self.places if not place.hidden]
        return self.replace(started=(), opened=())._settled(shown)

    def joined(self, newcomers: Iterable[Place]) -> "Order":
        present = {place.id for place in self.places}
        new = (place for place in newcomers if place.id not in present)
        places = [*self.places, *(p.replace(acted=p.id in self.acted_and_left) for p in new)]
        if len(places) > MOST_PLACES:
            raise Refusal(Message("A fight holds at most {n}.", n=MOST_PLACES))
        return self._settled(places)

    def without(self, leavers: Collection[str]) -> "Order":
        done = (p.id for p in self.places if p.id in leavers and p.acted and not p.is_npc)
        order = self.replace(acted_and_left=tuple(dict.fromkeys((*self.acted_and_left, *done))))
        return order._settled([place for place in self.places if place.id not in leavers])

    def changed(self, new: Place) -> "Order":
        return self._settled([new if place.id == new.id else place for place in self.places])

    def revealed(self, place_id: str) -> "Order":
        """The order with an NPC shown, numbered among any namesakes that players have met."""
        place = self.place(place_id)
        if place.is_known:
            return self.changed(place.replace(hidden=False, met=False))
        name, kind = place.name, re.sub(r" [0-9]+$", "", place.name)
        others = {each.name for each in self.places if each is not place}
        if others & {name, kind, numbered(kind, 1), numbered(kind, 2)}:
            (name,) = self.npc_names(kind, 1)
        return self.changed(place.replace(name=name, hidden=False))

    def turn_ended(self, place_id: str) -> "Order":
        return self.changed(self.place(place_id).replace(acted=True))

    def moved(self, place_id: str, by: int) -> "Order":
        places, place = list(self.places), self.place(place_id)
        position = max(0, places.index(place) + by)
        places.remove(place)
        places.insert(position, place)
        return self.replace(places=places)

    def _settled(self, places: list[Place]) -> "Order":
        if places and all(place.acted for place in places):
            again = tuple(place.replace(acted=False) for place in places)
            return Order(round=self.round + 1, places=again, opened=self.opened)
        return self.replace(places=places)

    def npc_names(self, name: str, count: int, *, hidden: bool = False) -> list[str]:
        """One Captain, or Bandit 1 to Bandit 4. Those never seen are numbered apart."""
        name = name[:70]  # leaves room for a number
        taken = (place.name for place in self.places if place.is_known != hidden)
        return [numbered(name, number) for number in next_numbers(name, count, taken)]
