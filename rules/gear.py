"""What a system says about gear, so that the shop and the stash can serve it."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, ClassVar

from rules.library import Entry
from rules.messages import Message, Text, dollars, kilograms, listed
from rules.records import Ask, Money, Name, Names, Weight, answers_in
from rules.terms import WEAPON_KINDS, spoken


class Equipment(Entry):
    """The base of a kind of entry that can be bought, carried and equipped."""

    role: ClassVar = "gear"
    neutral: ClassVar = {"weapon_kind": "", "weight": 0}
    works_carried: ClassVar[bool] = False  # else it must be equipped

    weapon_kind: Annotated[Name, Ask(Message("Kind"), suggest=WEAPON_KINDS)] = ""
    weight: Annotated[Weight, Ask(Message("Weight in kg"))] = Decimal(0)
    price: Annotated[Money | None, Ask(Message("Price"), Message("Empty means not for sale."))] = (
        None
    )

    @property
    def strikes(self) -> bool:
        """Whether attacks are made with it."""
        return False

    @property
    def main_hand(self) -> bool:
        """Whether equipping it puts away any other such thing."""
        return self.strikes

    @cached_property
    def ammunition(self) -> list[str]:
        """The keys of the other things that its attacks and actions use up."""
        named = (key for ask, key in answers_in(self) if ask.entries == "gear" and key)
        return [key for key in dict.fromkeys(named) if key != self.key]

    def gist(self, names: Names) -> list[Text]:
        """What it does if all goes well, without its actions' costs, aims and rolls."""
        said = [*self.own_rules(names), *(effect.describe(names, "") for effect in self.effects)]
        for action in self.actions:
            wanted = (each for each in action.outcomes if each.on in ("success", "always"))
            does = listed(outcome.describe(names) for outcome in wanted)
            brief = does and not action.trigger
            said.append(Message("It {does}", does=does) if brief else action.describe(names))
        return said

    def facts(self) -> list[Text]:
        price = Message("not for sale") if self.price is None else dollars(self.price)
        kind = [spoken(self.weapon_kind)] if self.weapon_kind else []
        return [*kind, *([kilograms(self.weight)] if self.weight else []), price]


class BaseArmour(Equipment):
    """Worn beside a weapon, as a shield or a ring is."""

    kind: ClassVar = "armour"
    kind_name: ClassVar = Message("Armour")
    kind_plural: ClassVar = Message("Armour and worn things")


class BaseConsumable(Equipment):
    """An item, such as a potion. It works while it is carried, and is never wielded."""

    kind: ClassVar = "item"
    kind_name: ClassVar = Message("Item")
    kind_plural: ClassVar = Message("Items")
    works_carried: ClassVar = True


@dataclass(frozen=True, kw_only=True)
class GearRules:
    """A system that has these keeps a `rules.belongings.Belongings` in `state.belongings`."""

    uses_money: Callable[[Any], bool]  # under these house rules
    uses_weight: Callable[[Any], bool]
    drawbacks: Callable[[Any, Any], list[Text]]  # of a purchase, from the sheets before and after
