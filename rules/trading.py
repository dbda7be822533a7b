"""Prices, shares, and what a purchase would do to a sheet."""

from dataclasses import dataclass
from decimal import Decimal

from rules.belongings import Item
from rules.gear import Equipment, GearRules
from rules.library import Library
from rules.messages import Message, Refusal, Text, dollars
from rules.system import AnySheet, AnySystem

CENT = Decimal("0.01")


def shares(amount: Decimal, among: int) -> tuple[Decimal, Decimal]:
    """Each one's share in whole cents, and what is left over."""
    if among < 1:
        raise Refusal(Message("Choose who gets a share."), "among")
    cents, left_over = divmod(amount / CENT, among)
    if not cents:
        message = Message("{amount} is too little to split.", amount=dollars(amount))
        raise Refusal(message, "amount")
    return cents * CENT, left_over * CENT


def cost(entry: Equipment, quantity: int, *, free: bool) -> Decimal:
    if entry.price is None:
        raise Refusal(Message("{name} is not for sale.", name=entry.title))
    return Decimal(0) if free else entry.price * quantity


def resale_price(item: Item, library: Library) -> Decimal | None:
    """What the shop pays for one: its full price, if it has one and none of its uses is spent."""
    entry = item.known_equipment(library)
    return entry.price if entry and entry.approved and entry.price and not item.used else None


def proceeds(item: Item, library: Library, agreed: Decimal | None) -> Decimal:
    price = resale_price(item, library) if agreed is None else agreed
    if price is None and item.used:
        raise Refusal(Message("The shop buys nothing that is partly used."), "price")
    if price is None:
        message = Message(
            "{name} has no price. The referee can agree one.", name=item.title(library)
        )
        raise Refusal(message, "price")
    return price * item.quantity


@dataclass(frozen=True, slots=True)
class Ware:
    """Something in the shop, as one character sees it."""

    entry: Equipment
    owned: int
    obstacle: Text  # why it cannot be bought; empty if it can
    after: AnySheet  # with one bought, and equipped if it can be
    warnings: list[Text]


def ware(system: AnySystem, gear: GearRules, sheet: AnySheet, entry: Equipment) -> Ware:
    belongings, library = sheet.state.belongings, sheet.library
    price = cost(entry, 1, free=not gear.uses_money(sheet.house_rules))
    owned = sum(item.quantity for item in belongings.items if item.entry == entry.key)
    obstacle: Text = belongings.short_of(price) if price > belongings.money else ""
    one = Item(id="sample", entry=entry.key)
    try:
        equips = one.can_be_equipped(library)
        tried = belongings.adding_equipped(one, library) if equips else belongings.adding(one)
    except Refusal as no_room:
        tried, obstacle = belongings, no_room.message
    after = system.revise(sheet, state=sheet.state.replace(belongings=tried))
    warnings = gear.drawbacks(sheet, after)
    warnings += [problem.message for problem in after.problems_since(sheet)]
    warnings += [
        Message("Needs {name}, and you have none", name=library.name(key))
        for key in entry.ammunition
        if not belongings.count(key)
    ]
    if barred := after.bearer.cannot_use(entry):
        warnings.append(Message("{source} keeps you from using it", source=barred.source))
    return Ware(entry, owned, obstacle, after, warnings)
