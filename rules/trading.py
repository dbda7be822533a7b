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


def cost(weapon: Equipment, quantity: int, *, free: bool) -> Decimal:
    if weapon.price is None:
        raise Refusal(Message("{name} is not for sale.", name=weapon.title))
    return Decimal(0) if free else weapon.price * quantity


def resale_price(item: Item, library: Library) -> Decimal | None:
    """What the shop pays for one: its full price, if the referee has put one on it."""
    weapon = item.known_weapon(library)
    return weapon.price if weapon and weapon.approved and weapon.price else None


def proceeds(item: Item, library: Library, agreed: Decimal | None) -> Decimal:
    price = resale_price(item, library) if agreed is None else agreed
    if price is None:
        message = Message(
            "{name} has no price. The referee can agree one.", name=item.title(library)
        )
        raise Refusal(message, "price")
    return price * item.quantity


@dataclass(frozen=True, slots=True)
class Ware:
    """A weapon in the shop, as one character sees it."""

    weapon: Equipment
    owned: int
    obstacle: Text  # why it cannot be bought; empty if it can
    after: AnySheet  # with one bought and equipped
    warnings: list[Text]


def ware(system: AnySystem, gear: GearRules, sheet: AnySheet, weapon: Equipment) -> Ware:
    belongings = sheet.state.belongings
    price = cost(weapon, 1, free=not gear.uses_money(sheet.house_rules))
    owned = sum(item.quantity for item in belongings.items if item.entry == weapon.key)
    obstacle: Text = belongings.short_of(price) if price > belongings.money else ""
    try:
        one = Item(id="sample", entry=weapon.key)
        tried = (
            belongings.adding(one)
            if weapon.works_carried
            else belongings.adding_equipped(one, sheet.library)
        )
    except Refusal as no_room:
        tried, obstacle = belongings, no_room.message
    after = system.revise(sheet, state=sheet.state.replace(belongings=tried))
    problems = [problem.message for problem in after.problems_since(sheet)]
    return Ware(weapon, owned, obstacle, after, gear.drawbacks(sheet, after) + problems)
