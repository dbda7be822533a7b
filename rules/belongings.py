"""The money and items of a character or a stash."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from rules.gear import Equipment
from rules.library import E, Library
from rules.messages import Message, Refusal, Text, dollars
from rules.records import Key, Money, Name, Record, Weight, unwritten
from rules.terms import fold
from rules.vitals import AllUsed

MOST_OF_A_KIND = 100_000
MOST_STACKS = 500
MOST_MONEY = Decimal(1_000_000_000)


class Item(Record):
    """A stack of one library entry, or of a one-off thing with its own name and weight."""

    id: Key
    entry: Key = ""
    name: Name = ""
    weight: Weight = Decimal(0)
    quantity: Annotated[int, Field(ge=1, le=MOST_OF_A_KIND)] = 1
    carried: bool = True
    equipped: bool = False
    used: AllUsed = unwritten(())

    def equipment(self, library: Library) -> Equipment | None:
        return library.find(self.entry, Equipment)

    def title(self, library: Library) -> Text:
        return library.name(self.entry) if self.entry else self.name

    def known_equipment(self, library: Library) -> Equipment | None:
        """An item's entry. None if that is hidden: it goes on working, but is not described."""
        entry = self.equipment(library)
        return entry if entry and (library.reveal or not entry.hidden) else None

    def counted(self, library: Library) -> Text:
        title = self.title(library)
        return Message("{name} × {n}", name=title, n=self.quantity) if self.quantity > 1 else title

    def total_weight(self, library: Library) -> Decimal:
        return (self.equipment(library) or self).weight * self.quantity

    def can_be_equipped(self, library: Library) -> bool:
        entry = self.equipment(library)
        return entry is not None and not entry.works_carried

    def in_use(self, library: Library) -> bool:
        """An item may be marked as equipped from when its entry was a weapon."""
        return self.equipped and self.carried and self.can_be_equipped(library)

    def strikes(self, library: Library) -> bool:
        entry = self.equipment(library)
        return entry is not None and entry.strikes

    def main_hand(self, library: Library) -> bool:
        entry = self.equipment(library)
        return entry is not None and entry.main_hand

    def stacks_with(self, other: "Item") -> bool:
        mine, theirs = ((i.entry, fold(i.name), i.weight, i.carried, i.used) for i in (self, other))
        return mine == theirs


class Belongings(Record):
    money: Money = Decimal(0)
    items: Annotated[tuple[Item, ...], Field(max_length=MOST_STACKS)] = ()

    def load(self, library: Library) -> Decimal:
        return sum((item.total_weight(library) for item in self.items if item.carried), Decimal(0))

    def equipped(self, library: Library, kind: type[E]) -> list[E]:
        in_use = (item for item in self.items if item.equipped and item.carried)
        return [entry for item in in_use if (entry := library.find(item.entry, kind))]

    def at_work(self, library: Library) -> list[Equipment]:
        """Each entry whose rules count now, once."""
        carried = ((item, item.equipment(library)) for item in self.items if item.carried)
        working = (each for item, each in carried if each and (item.equipped or each.works_carried))
        return list({entry.key: entry for entry in working}.values())

    def in_hand(self, library: Library) -> list[Item]:
        return [item for item in self.items if item.equipped and item.main_hand(library)]

    def item(self, item_id: str) -> Item:
        for item in self.items:
            if item.id == item_id:
                return item
        raise Refusal(Message("That item is no longer here."))

    def count(self, entry: str) -> int:
        """How many are at hand, which leaves out those left behind."""
        return sum(item.quantity for item in self.items if item.entry == entry and item.carried)

    def components(self, library: Library) -> list[tuple[str, Text]]:
        """The id and title of each stack that magic could use up."""
        return [(item.id, item.title(library)) for item in self.items if item.carried]

    def stack_for(self, item: Item) -> Item | None:
        return next((stack for stack in self.items if stack.stacks_with(item)), None)

    def receiving(self, amount: Decimal) -> "Belongings":
        if self.money + amount > MOST_MONEY:
            message = Message("A purse holds at most {most}.", most=dollars(MOST_MONEY))
            raise Refusal(message, "amount")
        return self.replace(money=self.money + amount)

    def paying(self, amount: Decimal) -> "Belongings":
        if amount > self.money:
            raise Refusal(self.short_of(amount), "amount")
        return self.replace(money=self.money - amount)

    def short_of(self, amount: Decimal) -> Message:
        return Message(
            "Needs {amount}; the purse has {money}",
            amount=dollars(amount),
            money=dollars(self.money),
        )

    def adding(self, item: Item) -> "Belongings":
        """These belongings with the item on a stack of the same thing, or else as a new stack."""
        stack = self.stack_for(item)
        if stack is None:
            if len(self.items) >= MOST_STACKS:
                raise Refusal(Message("There is room for {n} kinds of thing.", n=MOST_STACKS))
            return self.replace(items=(*self.items, item))
        if stack.quantity + item.quantity > MOST_OF_A_KIND:
            message = Message("There is room for {n} of one thing.", n=MOST_OF_A_KIND)
            raise Refusal(message, "quantity")
        return self._replacing([stack.replace(quantity=stack.quantity + item.quantity)])

    def adding_equipped(self, item: Item, library: Library) -> "Belongings":
        return self.adding(item).equipping((self.stack_for(item) or item).id, library)

    def removing(self, item_id: str, quantity: int) -> "Belongings":
        stack = self.item(item_id)
        if not 1 <= quantity <= stack.quantity:
            raise Refusal(Message("Choose from 1 to {n}.", n=stack.quantity), "quantity")
        if quantity < stack.quantity:
            return self._replacing([stack.replace(quantity=stack.quantity - quantity)])
        return self.replace(items=tuple(item for item in self.items if item is not stack))

    def equipping(self, item_id: str, library: Library, *, as_well: bool = False) -> "Belongings":
        """A weapon takes the place of the one in hand, unless it is wielded `as_well`."""
        item = self.item(item_id)
        if not item.can_be_equipped(library):
            raise Refusal(Message("{name} cannot be equipped.", name=item.title(library)))
        if not item.carried:
            raise Refusal(Message("Carry {name} first.", name=item.title(library)))
        swaps = item.main_hand(library) and not as_well
        put_away = (each.replace(equipped=False) for each in self.in_hand(library) if swaps)
        return self._replacing([*put_away, item.replace(equipped=True)])

    def unequipping(self, item_id: str) -> "Belongings":
        return self._replacing([self.item(item_id).replace(equipped=False)])

    def _replacing(self, stacks: Iterable[Item]) -> "Belongings":
        new = {stack.id: stack for stack in stacks}
        return self.replace(items=tuple(new.get(item.id, item) for item in self.items))
