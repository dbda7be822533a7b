"""Getting, using and parting with things. Whatever adds an item returns the id of its stack."""

from decimal import Decimal

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind, Sentence
from campaigns.library.cache import library_of
from campaigns.library.services.entries import save_entry
from campaigns.rows import new_id
from characters.access import editable_character
from characters.describing import value_changes
from characters.gear.selectors import (
    Holder,
    Inventory,
    editable_holder,
    holder_of,
    recipient,
    uses_money,
)
from characters.gear.services import money
from characters.gear.services.belongings import RECEIVED, check_can_act, log, log_handover, store
from rules import trading
from rules.belongings import Belongings, Item
from rules.gear import Equipment
from rules.messages import Message, Refusal, dollars, listed

BOUGHT = EventKind("gear.bought", "{name} bought {what} for {cost}")
TAKEN = EventKind("gear.taken", "{name} took {what} from the shop")
SOLD = EventKind("gear.sold", "{name} sold {what} for {price}")
SOLD_FROM_STASH = EventKind("gear.sold_from_stash", "{what} from the stash was sold for {price}")
DROPPED = EventKind("gear.dropped", "{name} used up or dropped {what}")
DROPPED_FROM_STASH = EventKind("gear.dropped_from_stash", "{what} is gone from the stash")
EQUIPPED = EventKind("gear.equipped", "{name} equipped {what}")
UNEQUIPPED = EventKind("gear.unequipped", "{name} put {what} away")
PICKED_UP = EventKind("gear.picked_up", "{name} picked up {what}")
LEFT_BEHIND = EventKind("gear.left_behind", "{name} left {what} behind")

GONE = Message("That is no longer in the library.")


@action(Who.PLAYER)
def buy(
    act: Act,
    character_id: str,
    entry: str,
    quantity: int = 1,
    *,
    equip: bool = False,
    price_seen: Decimal | None = None,
) -> str:
    inventory = Inventory(editable_character(act.member, character_id))
    check_can_act(inventory)
    library = inventory.character.sheet.library
    ware = library.find(entry, Equipment)
    if ware is None or ware.hidden or ware.status != "active":
        raise Refusal(GONE)
    free = not uses_money(act.campaign)
    price = trading.cost(ware, 1, free=free)
    if price_seen not in (None, price):
        raise Refusal(Message("{name} now costs {price}.", name=ware.title, price=dollars(price)))

    cost = trading.cost(ware, quantity, free=free)
    item = Item(id=new_id(), entry=entry, quantity=quantity)
    paid, what = inventory.belongings.paying(cost), item.counted(library)
    if free:
        sentence = TAKEN(name=inventory.title, what=what)
    else:
        sentence = BOUGHT(name=inventory.title, what=what, cost=dollars(cost))
    bought = paid.adding_equipped(item, library) if equip else paid.adding(item)
    save_and_log(act, inventory, bought, sentence)
    return (paid.stack_for(item) or item).id


@action(Who.PLAYER)
def add_one_off(
    act: Act, holder_id: str, name: str, weight: Decimal = Decimal(0), quantity: int = 1
) -> str:
    """Something that the library does not list. It has a weight, and no effect or price."""
    item = Item(id=new_id(), name=name, weight=weight, quantity=quantity)
    holder = editable_holder(act.member, holder_id)
    check_can_act(holder)
    return grant(act, holder, item)


@action(Who.PLAYER)
def add_another(act: Act, holder_id: str, item_id: str) -> None:
    """One more of a one-off thing."""
    holder = editable_holder(act.member, holder_id)
    check_can_act(holder)
    stack = holder.belongings.item(item_id)
    if stack.entry:
        raise Refusal(Message("More of that comes from the shop, or from the referee."))
    grant(act, holder, stack.replace(quantity=1))


@action(Who.REFEREE)
def grant_item(act: Act, holder_id: str, entry: str, quantity: int = 1) -> str:
    """The referee's gift of any approved piece of gear. A hidden one is revealed by it."""
    holder = holder_of(act.campaign, holder_id)
    gift = library_of(act.campaign).find(entry, Equipment)
    if gift is None or not gift.approved:
        raise Refusal(GONE, "entry")
    if gift.hidden:
        save_entry(act, gift.replace(hidden=False))
    return grant(act, holder, Item(id=new_id(), entry=entry, quantity=quantity))


@action(Who.PLAYER)
def give_item(act: Act, giver_id: str, to: str, item_id: str, quantity: int = 1) -> str:
    giver = editable_holder(act.member, giver_id)
    taker = recipient(giver, act.campaign, to)
    item = take_out(act, giver, item_id, quantity).replace(carried=True)
    stack = put_in(act, taker, item)
    log_handover(act, item.counted(library_of(act.campaign)), giver, taker)
    return stack


@action(Who.PLAYER)
def sell(
    act: Act,
    holder_id: str,
    item_id: str,
    quantity: int = 1,
    price: Decimal | None = None,
    price_seen: Decimal | None = None,
) -> None:
    """Sell things at the shop's price for each, or at another that the referee agrees with the
    buyer.
    """
    holder, library = editable_holder(act.member, holder_id), library_of(act.campaign)
    check_can_act(holder)
    item = take_out(act, holder, item_id, quantity)
    if price is not None and not act.member.is_referee:
        raise Refusal(Message("Only a referee can agree a price."), "price")
    proceeds = trading.proceeds(item, library, price)
    if price_seen is not None and price_seen * quantity != proceeds:
        each = dollars(proceeds / quantity)
        raise Refusal(Message("{name} now costs {price}.", name=item.title(library), price=each))
    money.receive(act, holder, proceeds)
    sale = {"what": item.counted(library), "price": dollars(proceeds)}
    if isinstance(holder, Inventory):
        sentence = SOLD(name=holder.title, **sale)
    else:
        sentence = SOLD_FROM_STASH(**sale)
    log(act, sentence, holder)


@action(Who.PLAYER)
def drop(act: Act, holder_id: str, item_id: str, quantity: int = 1) -> None:
    """Remove things that were used up, lost or thrown away."""
    holder = editable_holder(act.member, holder_id)
    what = take_out(act, holder, item_id, quantity).counted(library_of(act.campaign))
    if isinstance(holder, Inventory):
        sentence = DROPPED(name=holder.title, what=what)
    else:
        sentence = DROPPED_FROM_STASH(what=what)
    log(act, sentence, holder)


@action(Who.PLAYER)
def equip(act: Act, character_id: str, item_id: str, *, as_well: bool = False) -> None:
    """A weapon takes the place of the one in hand, unless it is wielded `as_well`."""
    inventory = Inventory(editable_character(act.member, character_id))
    check_can_act(inventory)
    library = inventory.character.sheet.library
    what = inventory.belongings.item(item_id).title(library)
    sentence = EQUIPPED(name=inventory.title, what=what)
    save_and_log(
        act, inventory, inventory.belongings.equipping(item_id, library, as_well=as_well), sentence
    )


@action(Who.PLAYER)
def unequip(act: Act, character_id: str, item_id: str) -> None:
    inventory = Inventory(editable_character(act.member, character_id))
    what = inventory.belongings.item(item_id).title(inventory.character.sheet.library)
    sentence = UNEQUIPPED(name=inventory.title, what=what)
    save_and_log(act, inventory, inventory.belongings.unequipping(item_id), sentence)


@action(Who.PLAYER)
def carry(act: Act, character_id: str, item_id: str, quantity: int = 1, *, carried: bool) -> None:
    """What is left behind is still owned, but weighs nothing and does nothing."""
    inventory = Inventory(editable_character(act.member, character_id))
    stack = inventory.belongings.item(item_id)
    if stack.carried == carried:
        return
    rest = inventory.belongings.removing(item_id, quantity)
    item = stack.replace(id=new_id(), quantity=quantity, carried=carried, equipped=False)
    what = item.counted(inventory.character.sheet.library)
    if carried:
        sentence = PICKED_UP(name=inventory.title, what=what)
    else:
        sentence = LEFT_BEHIND(name=inventory.title, what=what)
    save_and_log(act, inventory, rest.adding(item), sentence)


def save_and_log(
    act: Act, inventory: Inventory, belongings: Belongings, sentence: Sentence
) -> None:
    """The line in history says what the change did to the sheet."""
    before = inventory.character.sheet
    if belongings != inventory.belongings:
        store(act, inventory, belongings)
        log(act, sentence, inventory, listed(value_changes(before, inventory.character.sheet)))


def grant(act: Act, holder: Holder, item: Item) -> str:
    what = item.counted(library_of(act.campaign))
    log(act, RECEIVED(what=what, name=holder.title), holder)
    return put_in(act, holder, item)


def take_out(act: Act, holder: Holder, item_id: str, quantity: int) -> Item:
    stack = holder.belongings.item(item_id)
    store(act, holder, holder.belongings.removing(item_id, quantity))
    return stack.replace(id=new_id(), quantity=quantity, equipped=False)


def put_in(act: Act, holder: Holder, item: Item) -> str:
    stack = holder.belongings.stack_for(item) or item
    store(act, holder, holder.belongings.adding(item))
    return stack.id
