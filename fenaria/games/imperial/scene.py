"""The party and any turn order. A character outside the fight has a place that is in no order."""

from typing import Any

from campaigns.journal.events import EventKind
from campaigns.table.scene import NO_FIGHT, BaseScene
from rules.imperial.order import Order, Place
from rules.imperial.system import IMPERIAL
from rules.messages import Refusal
from rules.npcs import Seen

ROUND_BEGAN = EventKind("play.round_began", "Round {n} begins")


class Scene(BaseScene[Place]):
    system = IMPERIAL

    def load(self, stored: Any) -> None:
        order = Order.model_validate(stored) if stored else None
        self._round_logged = order.seen_by_players().round if order else 1
        if order:
            gone = [p.id for p in order.places if not p.is_npc and p.id not in self.characters]
            order = order.without(gone)
        self.arrange(order)

    def arrange(self, order: Order | None) -> None:
        self.order = order
        self.fighters = {each: Place(id=each) for each in self.characters}
        self.fighters |= {place.id: place for place in (order.places if order else ())}

    def fight_state(self) -> Order | None:
        return self.order

    def under_way(self) -> Order:
        if self.order is None:
            raise Refusal(NO_FIGHT)
        return self.order

    def order_in_view(self) -> Order:
        return self.under_way() if self.member.is_referee else self.under_way().seen_by_players()

    @property
    def round(self) -> int | None:
        return self.order_in_view().round if self.order else None

    def players_view(self) -> object:
        return self.order and self.order.seen_by_players()

    def holds_up_players(self) -> bool:
        """Within a round, players go past the hidden. The next one waits for them."""
        return self.order is not None and self.order.seen_by_players().round != self.order.round

    def npc_seen(self, npc: Place) -> Seen:
        return "hidden" if npc.hidden else "shown"

    def npc_name(self, npc: Place) -> str:
        return npc.name

    def in_fight(self, fighter: Place) -> bool:
        return self.order is not None and fighter in self.order.places

    def start(self) -> None:
        self.arrange(Order())

    def end(self) -> None:
        self.arrange(None)

    def join(self, fighter: Place) -> None:
        self.arrange(self.under_way().joined([fighter]))

    def leave(self, fighter: Place) -> None:
        self.arrange(self.under_way().without([fighter.id]))

    def show(self, npc: Place) -> None:
        self.arrange(self.under_way().revealed(npc.id))

    def settle(self) -> None:
        """A round is announced when players see it begin, and not when a hidden NPC is done."""
        if self.order and (seen := self.order.seen_by_players().round) > self._round_logged:
            self._round_logged = seen
            self.log(ROUND_BEGAN(n=seen))
