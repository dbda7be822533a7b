"""Getting, using and parting with things. Whatever adds an item returns the id of its stack."""

from decimal import Decimal

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.library.cache import library_of
from campaigns.library.services.entries import save_entry
from campaigns.rows import new_id
from characters.access import editable_character
from characters.describing import value_changes
from characters.gear import money
from characters.gear.holders import (
    Holder,
    Inventory,
    holder_of,
    in_reach,
    recipient,
    tell,
    tell_handover,
    uses_money,
)
from rules import trading
from rules.belongings import Belongings, Item
from rules.gear import Equipment
from rules.messages import Message, Refusal, Text, dollars, listed

GONE = Message("That is no longer in the library.")


@action()
def buy(
    act: Act,
    character_id: str,
    entry: str,
    quantity: int = 1,
    *,
    equip: bool = False,
    price_seen: Decimal | None = None,
) -> str:
    pack = Inventory(editable_character(act.member, character_id))
    library = pack.sheet.library
    weapon = library.find(entry, Equipment)
    if weapon is None or weapon.hidden or weapon.status != "active":
        raise Refusal(GONE)
    free = not uses_money(act.campaign)
    price = trading.cost(weapon, 1, free=free)
    if price_seen not in (None, price):
        raise Refusal(Message("{name} now costs {price}.", name=weapon.title, price=dollars(price)))

    cost = trading.cost(weapon, quantity, free=free)
    item = Item(id=new_id(), entry=entry, quantity=quantity)
    paid, what = pack.belongings.paying(cost), item.counted(library)
    if not free:
        message = Message(
            "{name} bought {what} for {cost}", name=pack.title, what=what, cost=dollars(cost)
        )
    else:
        message = Message("{name} took {what} from the shop", name=pack.title, what=what)
    bought = paid.adding_equipped(item, library) if equip else paid.adding(item)
    rearrange(act, pack, bought, message)
    return (paid.stack_for(item) or item).id


@action()
def add_one_off(
    act: Act, holder_id: str, name: str, weight: Decimal = Decimal(0), quantity: int = 1
) -> str:
    """Something that the library does not list. It has a weight, and no effect or price."""
    item = Item(id=new_id(), name=name, weight=weight, quantity=quantity)
    return bestow(act, in_reach(act.member, holder_id), item)


@action(Undo.REFEREE)
def grant_item(act: Act, holder_id: str, entry: str, quantity: int = 1) -> str:
    """The referee's gift of any approved weapon. A hidden one is revealed by it."""
    holder = holder_of(act.campaign, holder_id)
    weapon = library_of(act.campaign).find(entry, Equipment)
    if weapon is None or not weapon.approved:
        raise Refusal(GONE, "entry")
    if weapon.hidden:
        save_entry(act, weapon.replace(hidden=False))
    return bestow(act, holder, Item(id=new_id(), entry=entry, quantity=quantity))


@action()
def give_item(act: Act, giver_id: str, to: str, item_id: str, quantity: int = 1) -> str:
    giver = in_reach(act.member, giver_id)
    taker = recipient(giver, act.campaign, to)
    item = take_out(act, giver, item_id, quantity).replace(carried=True)
    stack = put_in(act, taker, item)
    tell_handover(act, item.counted(library_of(act.campaign)), giver, taker)
    return stack


@action()
def sell(
    act: Act, holder_id: str, item_id: str, quantity: int = 1, price: Decimal | None = None
) -> None:
    """At the shop's price for each, or at another that the referee agrees with the buyer."""
    holder, library = in_reach(act.member, holder_id), library_of(act.campaign)
    item = take_out(act, holder, item_id, quantity)
    if price is not None and not act.member.is_referee:
        raise Refusal(Message("Only a referee can agree a price."), "price")
    proceeds = trading.proceeds(item, library, price)
    money.receive(act, holder, proceeds)
    sale = {"what": item.counted(library), "price": dollars(proceeds)}
    if isinstance(holder, Inventory):
        message = Message("{name} sold {what} for {price}", name=holder.title, **sale)
    else:
        message = Message("{what} from the stash was sold for {price}", **sale)
    tell(act, message, holder)


@action()
def drop(act: Act, holder_id: str, item_id: str, quantity: int = 1) -> None:
    """Used up, lost or thrown away."""
    holder = in_reach(act.member, holder_id)
    what = take_out(act, holder, item_id, quantity).counted(library_of(act.campaign))
    if isinstance(holder, Inventory):
        message = Message("{name} used up or dropped {what}", name=holder.title, what=what)
    else:
        message = Message("{what} is gone from the stash", what=what)
    tell(act, message, holder)


@action()
def equip(act: Act, character_id: str, item_id: str, *, as_well: bool = False) -> None:
    """A weapon that strikes takes the place of the one in hand, unless it is wielded `as_well`."""
    pack = Inventory(editable_character(act.member, character_id))
    library = pack.sheet.library
    what = pack.belongings.item(item_id).title(library)
    message = Message("{name} equipped {what}", name=pack.title, what=what)
    rearrange(act, pack, pack.belongings.equipping(item_id, library, as_well=as_well), message)


@action()
def unequip(act: Act, character_id: str, item_id: str) -> None:
    pack = Inventory(editable_character(act.member, character_id))
    what = pack.belongings.item(item_id).title(pack.sheet.library)
    message = Message("{name} put {what} away", name=pack.title, what=what)
    rearrange(act, pack, pack.belongings.unequipping(item_id), message)


@action()
def carry(act: Act, character_id: str, item_id: str, quantity: int = 1, *, carried: bool) -> None:
    """What is left behind is still owned, but weighs nothing and does nothing."""
    pack = Inventory(editable_character(act.member, character_id))
    stack = pack.belongings.item(item_id)
    if stack.carried == carried:
        return
    rest = pack.belongings.removing(item_id, quantity)
    item = stack.replace(id=new_id(), quantity=quantity, carried=carried, equipped=False)
    what = item.counted(pack.sheet.library)
    if carried:
        message = Message("{name} picked up {what}", name=pack.title, what=what)
    else:
        message = Message("{name} left {what} behind", name=pack.title, what=what)
    rearrange(act, pack, rest.adding(item), message)


def rearrange(act: Act, pack: Inventory, belongings: Belongings, message: Text) -> None:
    """Save, and tell it with what it did to the sheet."""
    before = pack.sheet
    if belongings != pack.belongings:
        pack.keep(act, belongings)
        tell(act, message, pack, listed(value_changes(before, pack.sheet)))


def bestow(act: Act, holder: Holder, item: Item) -> str:
    what = item.counted(library_of(act.campaign))
    tell(act, Message("{what} went to {name}", what=what, name=holder.title), holder)
    return put_in(act, holder, item)


def take_out(act: Act, holder: Holder, item_id: str, quantity: int) -> Item:
    stack = holder.belongings.item(item_id)
    holder.keep(act, holder.belongings.removing(item_id, quantity))
    return stack.replace(id=new_id(), quantity=quantity, equipped=False)


def put_in(act: Act, holder: Holder, item: Item) -> str:
    stack = holder.belongings.stack_for(item) or item
    holder.keep(act, holder.belongings.adding(item))
    return stack.id
