"""Ours: things to drink, throw and catch. The book lists none."""

from decimal import Decimal

from rules.actions import Action
from rules.costs import UseUp
from rules.durations import Turns, Until
from rules.effects import Modify
from rules.fenaria.entries import Condition, Consumable
from rules.messages import Message
from rules.messages import translatable as _
from rules.outcomes import Damage, Heal, PutOn, TakeOff
from rules.packs import Pack, ours
from rules.rolls import Test
from rules.triggers import Every, On, OnEnding

USED_UP = (UseUp(),)

WARES = (
    Consumable(
        key="healing-draught",
        name=_("Healing draught"),
        emblem="health-potion",
        description=_("Tastes of moss, and works at once."),
        weight=Decimal("0.2"),
        price=Decimal(3),
        actions=(Action(costs=USED_UP, aim="one", outcomes=(Heal(amount="2d6 + 10"),)),),
    ),
    Consumable(
        key="fire-flask",
        name=_("Fire flask"),
        emblem="fire-bottle",
        description=_("Keep it away from the rest of the luggage."),
        weight=Decimal("0.5"),
        price=Decimal(4),
        actions=(
            Action(costs=USED_UP, aim="several", outcomes=(Damage(amount="2d6 + 5", kind="fire"),)),
        ),
    ),
    Consumable(
        key="ox-blood-tonic",
        name=_("Ox-blood tonic"),
        emblem="potion-ball",
        description=_("Strength on loan, at a steep rate."),
        weight=Decimal("0.2"),
        price=Decimal(5),
        actions=(Action(costs=USED_UP, outcomes=(PutOn(entry="ox-blooded"),)),),
    ),
    Consumable(
        key="blade-venom",
        name=_("Blade venom"),
        emblem="poison-bottle",
        description=_("Enough for one edge, and one wound."),
        weight=Decimal("0.1"),
        price=Decimal(6),
        actions=(Action(costs=USED_UP, outcomes=(PutOn(entry="envenomed-blade"),)),),
    ),
    Consumable(
        key="antidote",
        name=_("Antidote"),
        emblem="vial",
        description=_("Bitter enough to be believed."),
        weight=Decimal("0.1"),
        price=Decimal(2),
        actions=(Action(costs=USED_UP, aim="one", outcomes=(TakeOff(entry="venom"),)),),
    ),
    Consumable(
        key="smoke-pellet",
        name=_("Smoke pellet"),
        emblem="smoke-bomb",
        description=_("For leaving without saying goodbye."),
        weight=Decimal("0.1"),
        price=Decimal(2),
        actions=(Action(costs=USED_UP, aim="allies", outcomes=(PutOn(entry="smoke-wreathed"),)),),
    ),
    Consumable(
        key="willow-bark",
        name=_("Willow bark"),
        emblem="herbs-bundle",
        description=_("Chewed slowly, it may break a fever."),
        weight=Decimal("0.1"),
        price=Decimal("0.5"),
        actions=(
            Action(
                costs=USED_UP,
                aim="one",
                roll=Test(value="{ego}", difficulty=30),
                outcomes=(TakeOff(entry="marsh-fever"), Heal(amount="d6", on="always")),
            ),
        ),
    ),
)

CONDITIONS = (
    Condition(
        key="venom",
        name=_("Venom"),
        emblem="snake",
        lasts=(Turns(amount=4),),
        ends_on=Test(value="{body}", difficulty=40),
        actions=(Action(trigger=Every(), outcomes=(Damage(amount=5),)),),
    ),
    Condition(
        key="envenomed-blade",
        name=_("Envenomed blade"),
        emblem="stiletto",
        lasts=(Until(event="rest"),),
        actions=(
            Action(
                trigger=On(event="hit"),
                aim="one",
                outcomes=(PutOn(entry="venom"), TakeOff(entry="envenomed-blade", to="self")),
            ),
        ),
    ),
    Condition(
        key="ox-blooded",
        name=_("Ox-blooded"),
        emblem="bull",
        lasts=(Until(event="fight"),),
        effects=(Modify(value="body", amount=3),),
        actions=(Action(trigger=OnEnding(), outcomes=(Damage(amount=10),)),),
    ),
    Condition(
        key="smoke-wreathed",
        name=_("Wreathed in smoke"),
        emblem="fog",
        lasts=(Turns(amount=1),),
        effects=(Modify(value="defense", amount=10),),
    ),
    Condition(
        key="marsh-fever",
        name=_("Marsh fever"),
        emblem="swamp",
        lasts=(Until(event="healed"),),
        actions=(Action(trigger=Every(period="day"), outcomes=(Damage(amount=8),)),),
    ),
)

APOTHECARY = Pack(
    "apothecary",
    Message("The apothecary"),
    Message("Draughts, flasks, a venom and a fever, with their cures."),
    "cauldron",
    ours(*WARES, *CONDITIONS),
)
