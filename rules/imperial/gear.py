"""The source has no equipment or money. So nothing overloads, and money is a house rule."""

from operator import attrgetter

from rules.gear import GearRules

GEAR = GearRules(
    uses_money=attrgetter("money"),
    uses_weight=lambda house_rules: True,
    drawbacks=lambda before, after: [],
)
