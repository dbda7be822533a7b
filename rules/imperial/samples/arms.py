"""Ours: the source has no health, weapons or armour. Here is one way to have them."""

from decimal import Decimal

from rules.actions import Action
from rules.costs import Cost, UseUp
from rules.durations import Until
from rules.effects import Cannot, ChangeCheck, ChangeDamage, Modify
from rules.imperial.entries import (
    Armour,
    Condition,
    Consumable,
    CustomValue,
    Resource,
    Spell,
    Weapon,
)
from rules.kinds import Refill
from rules.messages import Message
from rules.messages import translatable as _
from rules.outcomes import Damage, Outcome, PutOn, Restore
from rules.packs import Pack, ours
from rules.rolls import Check, CheckAgainst
from rules.whens import Comparison


def attack(skill: str, damage: int, *also: Outcome, costs: tuple[Cost, ...] = ()) -> Action:
    return Action(
        costs=costs,
        aim="one",
        roll=CheckAgainst(skill=skill, theirs="guard"),
        outcomes=(Damage(amount=f"{damage} + {{margin}}"), *also),
    )


def turns_aside(damage: int) -> ChangeDamage:
    return ChangeDamage(side="taken", amount=-damage, hits_only=True)


HEALTH = (
    Resource(
        key="health",
        name=_("Health"),
        emblem="hearts",
        description=_("Damage comes off it."),
        maximum="{fortitude} * 3",
        returns=(Refill(amount="{fortitude}"),),
        absorbs="last",
    ),
    CustomValue(
        key="guard",
        name=_("Guard"),
        emblem="dodging",
        description=_("The difficulty of hitting you. Anyone can throw a punch."),
        formula="2 + {dexterity} / 2",
        actions=(attack("brawl", 1).replace(name=_("Punch")),),
    ),
    Condition(
        key="down",
        name=_("Out of the fight"),
        emblem="broken-bone",
        automatic=Comparison(left="{health}", sign="le", right=0),
        effects=(Cannot(what="act"),),
    ),
    Condition(
        key="dazed",
        name=_("Dazed"),
        emblem="knocked-out-stars",
        lasts=(Until(event="roll"),),
        effects=(ChangeCheck(part="dice", amount=-1),),
    ),
    Consumable(
        key="bandages",
        name=_("Bandages"),
        emblem="bandage-roll",
        weight=Decimal("0.1"),
        price=Decimal(1),
        actions=(
            Action(
                costs=(UseUp(),),
                aim="one",
                roll=Check(skill="heal", difficulty=3),
                outcomes=(
                    Restore(resource="health", amount=1, on="always"),
                    Restore(resource="health", amount="1 + {margin}"),
                ),
            ),
        ),
    ),
    Spell(
        key="knit-flesh",
        name=_("Knit Flesh"),
        emblem="healing",
        description=_("The edges of a wound find each other."),
        pool="divine",
        cost=4,
        skill="heal",
        needed=2,
        actions=(Action(aim="one", outcomes=(Restore(resource="health", amount="1 + {margin}"),)),),
    ),
)

WEAPONS = (
    Weapon(
        key="dagger",
        name=_("Dagger"),
        emblem="plain-dagger",
        weapon_kind="blade",
        weight=Decimal("0.4"),
        price=Decimal(2),
        actions=(attack("melee", 2),),
    ),
    Weapon(
        key="sword",
        name=_("Sword"),
        emblem="broadsword",
        weapon_kind="blade",
        weight=Decimal("1.3"),
        price=Decimal(10),
        actions=(attack("melee", 3),),
    ),
    Weapon(
        key="mace",
        name=_("Mace"),
        emblem="flanged-mace",
        weapon_kind="club",
        weight=Decimal(2),
        price=Decimal(6),
        actions=(attack("melee", 2, PutOn(entry="dazed")),),
    ),
    Weapon(
        key="short-bow",
        name=_("Short bow"),
        emblem="pocket-bow",
        weapon_kind="bow",
        weight=Decimal(1),
        price=Decimal(6),
        actions=(attack("archery", 3, costs=(UseUp(entry="arrow"),)),),
    ),
    Consumable(
        key="arrow", name=_("Arrow"), emblem="quiver", weight=Decimal("0.05"), price=Decimal("0.1")
    ),
)

ARMOUR = (
    Armour(
        key="leather-jerkin",
        name=_("Leather jerkin"),
        emblem="leather-armor",
        weight=Decimal(4),
        price=Decimal(5),
        effects=(turns_aside(1),),
    ),
    Armour(
        key="mail-hauberk",
        name=_("Mail hauberk"),
        emblem="chain-mail",
        weight=Decimal(12),
        price=Decimal(25),
        effects=(
            turns_aside(2),
            ChangeCheck(part="difficulty", amount=1, skill="sneak"),
            ChangeCheck(part="difficulty", amount=2, skill="swim"),
        ),
    ),
    Armour(
        key="kite-shield",
        name=_("Kite shield"),
        emblem="shield",
        weight=Decimal(4),
        price=Decimal(4),
        effects=(Modify(value="guard", amount=1),),
    ),
)

ARMS = Pack(
    "arms",
    Message("Health, weapons and armour"),
    Message("Health and Guard for everyone, and the means to wound, protect and mend."),
    "crossed-swords",
    ours(*HEALTH, *WEAPONS, *ARMOUR),
)
