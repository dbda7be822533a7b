"""The party and any turn order."""

from typing import Any

from campaigns.journal.events import EventKind
from campaigns.table.models import Roll, Stage
from campaigns.table.readings import Reading
from campaigns.table.scene import BaseScene
from rules.imperial.checks import Call, SkillRoll
from rules.imperial.npcs import Npc
from rules.imperial.order import Order, Place
from rules.imperial.system import IMPERIAL
from rules.imperial.table import Table
from rules.messages import Text
from rules.npcs import Seen
from rules.table.actors import Actor

ROUND_BEGAN = EventKind("play.round_began", "Round {n} begins")


class Scene(BaseScene[Actor]):
    system = IMPERIAL
    table: Table

    def load(self, stored: Any) -> None:
        order = Order.model_validate(stored) if stored else None
        self._round_logged = order.seen_by_players.round if order else 1
        self._places = {place.id: place for place in (order.places if order else ())}
        self.table.load_order(order)

    def fight_state(self) -> Order | None:
        return self.table.stored_order()

    @property
    def order(self) -> Order | None:
        return self.table.order

    def arrange(self, order: Order) -> None:
        self.table.order = order
        self._places |= {place.id: place for place in order.places}

    def place_of(self, npc: Actor) -> Place:
        """An NPC's place in the order, or its last one if it has just left the fight."""
        return self._places[npc.id]

    def under_way(self) -> Order:
        return self.table.under_way()

    def order_in_view(self) -> Order:
        return self.under_way() if self.member.is_referee else self.under_way().seen_by_players

    def pass_over_the_hidden(self) -> None:
        if self.order:
            self.arrange(self.order.without([p.id for p in self.order.places if p.hidden]))

    @property
    def round(self) -> int | None:
        return self.order_in_view().round if self.order else None

    @property
    def public_round(self) -> int | None:
        return self.order.seen_by_players.round if self.order else None

    @property
    def acting(self) -> Actor | None:
        place = self.order_in_view().acting if self.order else None
        return self.fighters[place.id] if place else None

    @property
    def turn_order(self) -> list[Actor]:
        return [self.fighters[e.id] for e in self.order_in_view().places] if self.order else []

    @property
    def moment(self) -> str:
        return f"{self.row.id}-{self.round}-{self.acting.id}" if self.row and self.acting else ""

    def players_view(self) -> object:
        return self.order and self.order.seen_by_players

    def holds_up_players(self) -> bool:
        """Within a round, players go past the hidden. The next one waits for them."""
        return self.order is not None and self.public_round != self.order.round

    def npc_seen(self, npc: Actor) -> Seen:
        if npc.hidden:
            return "hidden"
        return "revealed" if self.place_of(npc).numbers_shown else "shown"

    def npc_name(self, npc: Actor) -> str:
        return self.place_of(npc).name

    def show(self, npc: Actor) -> None:
        self.arrange(self.under_way().revealed(npc.id))

    def hide(self, npc: Actor) -> None:
        self.change_place(npc, hidden=True, met=True, numbers_shown=False)

    def show_numbers(self, npc: Actor, *, shown: bool) -> None:
        self.change_place(npc, numbers_shown=shown)

    def rewrite(self, fighter: Actor, npc: Npc) -> None:
        place = self.place_of(fighter)
        name = place.name
        if npc.name != fighter.npc.name:
            (name,) = self.under_way().npc_names(npc.name, 1, hidden=not place.is_known)
        self.change_place(fighter, name=name, npc=npc, dice=None)

    def change_place(self, actor: Actor, **changes: Any) -> None:
        order = self.under_way()
        self.arrange(order.changed(order.place(actor.id).replace(**changes)))

    def reading(self, row: Roll) -> Reading:
        """As in an action's opposed check, it takes more successes than the other side to win."""
        if row.stage == Stage.CALLED:
            call = Call.model_validate(row.definition)
            return Reading(self.library.label(call.skill), self.describe(call))
        made = SkillRoll.model_validate(row.definition)
        roll, skill = made.roll, self.library.label(made.skill)
        return Reading(
            tested=skill,
            title=self.describe(made.call) if made.call else skill,
            dice=roll.dice,
            verdict=roll.verdict,
            outcome="" if roll.check.opposed else roll.passed_or_failed,
            working=roll.tally(),
            rank=(roll.successes,),
            first_wins_ties=False,
        )

    def describe(self, call: Call) -> Text:
        return call.describe(self.library.label(call.skill))

    def settle(self) -> None:
        """A round is announced when players see it begin, and not when a hidden NPC is done."""
        if (seen := self.public_round) and seen > self._round_logged:
            self._round_logged = seen
            self.log(ROUND_BEGAN(n=seen))
            self.round_of_move = seen
        super().settle()
