"""A turn order that the referee arranges. However it changes, everyone acts once a round."""

import re
from collections.abc import Collection, Iterable
from typing import Annotated

from pydantic import Field

from rules.imperial.tallies import Tallies
from rules.messages import Message, Refusal
from rules.records import Key, Name, Record

MOST_PLACES = 100


class Place(Record):
    """A character's place has the character's id. Only an NPC's has a name and counters."""

    id: Key
    name: Name = ""
    hidden: bool = False
    counters: Tallies = ()
    acted: bool = False

    @property
    def is_npc(self) -> bool:
        return bool(self.name)


class Order(Record):
    round: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    places: Annotated[tuple[Place, ...], Field(max_length=MOST_PLACES)] = ()

    @property
    def acting(self) -> Place | None:
        return next((place for place in self.places if not place.acted), None)

    def place(self, place_id: str) -> Place:
        for place in self.places:
            if place.id == place_id:
                return place
        raise Refusal(Message("They are no longer in the fight."))

    def seen_by_players(self) -> "Order":
        """As if the hidden were not there, so that not even a pause gives one away."""
        shown = (place.replace(counters=()) for place in self.places if not place.hidden)
        return self.replace(places=tuple(shown))

    def joined(self, newcomers: Iterable[Place]) -> "Order":
        present = {place.id for place in self.places}
        places = (*self.places, *(place for place in newcomers if place.id not in present))
        if len(places) > MOST_PLACES:
            raise Refusal(Message("A fight holds at most {n}.", n=MOST_PLACES))
        return self.replace(places=places)

    def without(self, leavers: Collection[str]) -> "Order":
        return self._settled([place for place in self.places if place.id not in leavers])

    def changed(self, new: Place) -> "Order":
        return self._settled([new if place.id == new.id else place for place in self.places])

    def revealed(self, place_id: str) -> "Order":
        place = self.place(place_id)
        if place.hidden and any(each.name == place.name for each in self.seen_by_players().places):
            (name,) = self.npc_names(re.sub(r" \d+$", "", place.name), 1)
            place = place.replace(name=name)
        return self.changed(place.replace(hidden=False))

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
            return Order(round=self.round + 1, places=tuple(p.replace(acted=False) for p in places))
        return self.replace(places=places)

    def npc_names(self, name: str, number: int, *, hidden: bool = False) -> list[str]:
        """One Captain; or Bandit 1 to Bandit 4, numbered on from any that are here.

        The hidden are numbered apart, so that no gap in the numbers gives one of them away.
        """
        taken = {place.name for place in self.places if place.hidden == hidden}
        if number == 1 and not {name, f"{name} 1"} & taken:
            return [name]
        numbered = (f"{name} {n}" for n in range(1, len(taken) + number + 1))
        return [each for each in numbered if each not in taken][:number]
