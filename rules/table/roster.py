"""Who is at the table: characters, their companions and NPCs, each as an actor."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from rules.bearers import Bearer
from rules.kinds import BaseCompanion
from rules.memo import Memo
from rules.messages import Message, Refusal
from rules.npcs import BaseNpc
from rules.sheets import BaseSheet
from rules.table.actors import companion_id
from rules.table.changes import A, Changes
from rules.vitals import Vitals

GONE = Message("They are no longer in play.")

_npc_bearers = Memo[Bearer](256)  # or every page of a fight would work each NPC out again


class Roster(Changes[A]):
    actor_type: type[A]
    npc_type: ClassVar[type[BaseNpc]]
    unhurt: ClassVar[Vitals]  # an NPC's vitals when it is added

    @abstractmethod
    def revised(self, sheet: Any, state: Any) -> Bearer:
        """A character's bearer in another state."""

    def add_character(
        self, character_id: str, sheet: BaseSheet[Any, Any, Any], *, away: bool = False
    ) -> A:
        def bear(state: Any) -> Bearer:
            return sheet.bearer if state is sheet.state else self.revised(sheet, state)

        owner = self.actors[character_id] = self.actor_type(character_id, sheet.state, bear)
        owner.away = away
        for owned in sheet.state.companions:
            if entry := self.library.find(owned.entry, BaseCompanion):
                npc = self.npc_type.from_companion(entry, owned.name)
                key, bearing = companion_id(owner.id, owned.id), partial(self._bear, npc)
                companion = self.actor_type(key, owned.vitals, bearing, npc=npc, owner=owner)
                companion.entry = entry
                owner.companions.append(companion)
                self.actors[key] = companion
        return owner

    def add_npc(self, npc_id: str, npc: Any, vitals: Any = None, *, hidden: bool = False) -> A:
        actor = self.actors[npc_id] = self.new_npc(npc_id, npc, vitals, hidden=hidden)
        return actor

    def new_npc(self, npc_id: str, npc: Any, vitals: Any = None, *, hidden: bool = False) -> A:
        """An actor for an NPC, without adding it to the table."""
        bear = partial(self._bear, npc)
        return self.actor_type(npc_id, vitals or self.unhurt, bear, npc=npc, hidden=hidden)

    def change_npc(self, actor: A, npc: Any) -> None:
        actor.npc = npc
        actor.rebuild(partial(self._bear, npc))

    def _bear(self, npc: BaseNpc, vitals: Any) -> Bearer:
        inputs = (each.model_dump_json() for each in (npc, vitals, self.house_rules))
        work_out = partial(npc.bearer, vitals, self.library, self.house_rules)
        return _npc_bearers.get((self.library, *inputs), work_out)

    def find(self, actor_id: str) -> A:
        if actor_id not in self.actors:
            raise Refusal(GONE, "targets")
        return self.actors[actor_id]

    def changed_states(self) -> Iterator[tuple[str, Any]]:
        """Each character whom play has changed, by id, with its new state."""
        for actor in self.actors.values():
            if (
                actor.npc is None
                and actor.vitals is not actor.loaded
                and actor.vitals != actor.loaded
            ):
                yield actor.id, actor.vitals
