"""Prices, shares, and what a purchase would do to a sheet."""

from dataclasses import dataclass
from decimal import Decimal

from rules.fenaria.belongings import Item
from rules.fenaria.entries import Weapon
from rules.fenaria.house_rules import HouseRules
from rules.fenaria.sheet import Sheet
from rules.fenaria.system import FENARIA
from rules.library import Library
from rules.messages import Message, Plural, Refusal, Text, dollars, kilograms

CENT = Decimal("0.01")
LOST_ATTACKS = {
    (2, 1): Message("Costs your second attack"),
    (3, 2): Message("Costs your third attack"),
    (4, 3): Message("Costs your fourth attack"),
}


def shares(amount: Decimal, among: int) -> tuple[Decimal, Decimal]:
    """Each one's share in whole cents, and what is left over."""
    if among < 1:
        raise Refusal(Message("Choose who gets a share."), "among")
    cents, left_over = divmod(amount / CENT, among)
    if not cents:
        message = Message("{amount} is too little to split.", amount=dollars(amount))
        raise Refusal(message, "amount")
    return cents * CENT, left_over * CENT


def cost(weapon: Weapon, quantity: int, house_rules: HouseRules) -> Decimal:
    if weapon.price is None:
        raise Refusal(Message("{name} is not for sale.", name=weapon.title))
    return weapon.price * quantity if house_rules.money else Decimal(0)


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

    weapon: Weapon
    owned: int
    obstacle: Text  # why it cannot be bought; empty if it can
    before: Sheet
    after: Sheet  # with one bought and equipped

    @property
    def warnings(self) -> list[Text]:
        before, after = self.before, self.after
        found: list[Text] = []
        if after.overload:
            found.append(Message("Overloads you by {weight}", weight=kilograms(after.overload)))
        had, has = before["attacks_per_turn"], after["attacks_per_turn"]
        if lost := max(0, had - has):
            several = Plural("Costs {n} attack a turn", "Costs {n} attacks a turn", lost)
            found.append(LOST_ATTACKS.get((had, has), several))
        return found + [problem.message for problem in after.problems_since(before)]


def ware(sheet: Sheet, weapon: Weapon) -> Ware:
    belongings = sheet.state.belongings
    price = cost(weapon, 1, sheet.house_rules)
    owned = sum(item.quantity for item in belongings.items if item.entry == weapon.key)
    obstacle: Text = belongings.short_of(price) if price > belongings.money else ""
    try:
        tried = belongings.adding_equipped(Item(id="sample", entry=weapon.key), sheet.library)
    except Refusal as no_room:
        tried, obstacle = belongings, no_room.message
    after = FENARIA.revise(sheet, state=sheet.state.replace(belongings=tried))
    return Ware(weapon, owned, obstacle, sheet, after)
