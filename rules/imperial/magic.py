"""Casting: what it takes from a pool, from the caster and from their belongings."""

from dataclasses import dataclass
from typing import Any

from rules.imperial.entries import Spell
from rules.imperial.figures import Figures
from rules.imperial.state import MOST_DRAINS, Drain, State
from rules.imperial.values import LABELS, LOWEST, POOLS
from rules.messages import Message, Refusal, Text


@dataclass(frozen=True, kw_only=True)
class Casting:
    """A spell, or energy spent freely on something that the player describes."""

    name: str
    pool: str
    cost: int
    required: Drain | None = None
    chosen: Drain | None = None
    component: str = ""  # the id of the stack that is used up, if the caster lists one

    @property
    def from_pool(self) -> int:
        return max(0, self.cost - (self.chosen.energy if self.chosen else 0))

    @property
    def drains(self) -> list[Drain]:
        return [drain for drain in (self.chosen, self.required) if drain]

    def price(self, caster: Figures) -> list[Text]:
        pool = POOLS[self.pool]
        paid = Message("{n} from the {pool}", n=self.from_pool, pool=pool.name)
        need = pool.needs
        if self.component and isinstance(caster.vitals, State):
            name = caster.vitals.belongings.item(self.component).title(caster.library)
            need = Message("Uses up {name}", name=name)
        return [paid, *(drain.describe() for drain in self.drains), need]


def casting_of(spell: Spell, chosen: Drain | None = None, component: str = "") -> Casting:
    required = None
    if spell.drain:
        required = Drain(
            name=spell.name, score=spell.drain, amount=spell.drain_amount, lasts=spell.drain_lasts
        )
    return Casting(
        name=spell.name,
        pool=spell.pool,
        cost=spell.cost,
        required=required,
        chosen=chosen,
        component=component,
    )


def cast(caster: Figures, casting: Casting) -> Any:
    """The caster's vitals once the price is paid, or a Refusal if they cannot pay it."""
    state, pool = caster.vitals, casting.pool
    if not caster[pool]:
        raise Refusal(Message("This character has no {pool}.", pool=LABELS[pool]))
    if casting.chosen:
        _check_chosen(caster, casting.chosen, casting.cost)
    if casting.from_pool > (left := caster.left(pool)):
        message = Message(
            "Needs {n} from the {pool}; you have {left}. Choose a drain, or wait for a refill.",
            n=casting.from_pool,
            pool=LABELS[pool],
            left=left,
        )
        raise Refusal(message)
    if not isinstance(state, State):  # an NPC has no drains to end, and no pack
        return caster.moved(pool, -casting.from_pool)
    if len(state.drains) + len(casting.drains) > MOST_DRAINS:
        raise Refusal(Message("Nobody can bear more than {n} drains.", n=MOST_DRAINS))
    belongings = state.belongings
    if casting.component:
        if casting.component not in dict(belongings.components(caster.library)):
            raise Refusal(Message("That item is no longer here."), "component")
        belongings = belongings.removing(casting.component, 1)
    return state.replace(
        spent=state.spent | {pool: state.spent.get(pool, 0) + casting.from_pool},
        drains=(*state.drains, *casting.drains),
        belongings=belongings,
    )


def _check_chosen(caster: Figures, drain: Drain, cost: int) -> None:
    """A required drain just stops at the floor. A chosen one would yield energy for nothing."""
    if caster.rated(drain.score) - drain.amount < LOWEST[drain.score]:
        message = Message(
            "{score} is {n}, and a drain stops at {lowest}.",
            score=LABELS[drain.score],
            n=caster.rated(drain.score),
            lowest=LOWEST[drain.score],
        )
        raise Refusal(message, "amount")
    if drain.energy > cost:
        raise Refusal(Message("A drain yields at most the cost, which is {n}.", n=cost), "energy")
