"""Fenária's rules for the shop and the stash."""

from operator import attrgetter

from rules.fenaria.sheet import Sheet
from rules.gear import GearRules
from rules.messages import Message, Plural, Text, kilograms

LOST_ATTACKS = {
    (2, 1): Message("Costs your second attack"),
    (3, 2): Message("Costs your third attack"),
    (4, 3): Message("Costs your fourth attack"),
}


def drawbacks(before: Sheet, after: Sheet) -> list[Text]:
    found: list[Text] = []
    if after.overload:
        found.append(Message("Overloads you by {weight}", weight=kilograms(after.overload)))
    had, has = before["attacks_per_turn"], after["attacks_per_turn"]
    if lost := max(0, had - has):
        several = Plural("Costs {n} attack a turn", "Costs {n} attacks a turn", lost)
        found.append(LOST_ATTACKS.get((had, has), several))
    return found


GEAR = GearRules(
    uses_money=attrgetter("money"),
    uses_weight=attrgetter("encumbrance"),
    drawbacks=drawbacks,
)
