"""Money and items, whoever has them."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from rules.fenaria.entries import Weapon
from rules.library import Library
from rules.messages import Text
from rules.records import Key, Money, Name, Record, Weight


class Item(Record):
    """A stack of one library weapon, or of a one-off thing with its own name and weight."""

    id: Key
    entry: Key = ""
    name: Name = ""
    weight: Weight = Decimal(0)
    quantity: Annotated[int, Field(ge=1, le=100_000)] = 1
    carried: bool = True
    equipped: bool = False

    def weapon(self, library: Library) -> Weapon | None:
        return library.find(self.entry, Weapon)

    def title(self, library: Library) -> Text:
        weapon = self.weapon(library)
        return weapon.title if weapon else self.name

    def total_weight(self, library: Library) -> Decimal:
        return (self.weapon(library) or self).weight * self.quantity


class Belongings(Record):
    money: Money = Decimal(0)
    items: Annotated[tuple[Item, ...], Field(max_length=500)] = ()

    def load(self, library: Library) -> Decimal:
        return sum((item.total_weight(library) for item in self.items if item.carried), Decimal(0))

    def equipped(self, library: Library) -> list[Weapon]:
        in_use = (item for item in self.items if item.equipped and item.carried)
        return [weapon for item in in_use if (weapon := item.weapon(library))]
