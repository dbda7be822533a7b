"""What a referee can start an entry from, and somebody to try it on."""

from rules.actions import Action
from rules.costs import Uses, UseUp
from rules.durations import Turns, Until
from rules.effects import ChangeCheck, ChangeDamage, Modify
from rules.imperial.entries import Blessing, Companion, Condition, Consumable, Spell
from rules.imperial.npcs import Npc
from rules.imperial.samples.arms import ARMS, attack
from rules.kinds import Stat
from rules.messages import translatable as _
from rules.outcomes import Damage, PutOn, Restore, RollAgain
from rules.packs import Recipe, by_key
from rules.rolls import CheckAgainst, OpposedCheck, ResistedCheck
from rules.triggers import Every

STAND_IN = Npc(name=_("An ordinary foe"), scores={"melee": 3, "concentration": 2, "survival": 2})
HEALTH, GUARD = ARMS["health"], ARMS["guard"].replace(actions=(), description="")
USED_UP = (UseUp(),)

RECIPES = by_key(
    Recipe(
        Spell(
            key="attack-spell",
            name=_("Fire Bolt"),
            emblem="fireball",
            cost=3,
            actions=(
                Action(
                    aim="one",
                    roll=CheckAgainst(skill="concentration", theirs="guard"),
                    outcomes=(Damage(amount="3 + {margin}"),),
                ),
            ),
        ),
        (GUARD,),
    ),
    Recipe(ARMS["knit-flesh"].replace(key="healing"), (HEALTH,)),
    Recipe(
        Spell(
            key="buff",
            name=_("Stone Skin"),
            emblem="magic-shield",
            cost=3,
            actions=(Action(aim="one", outcomes=(PutOn(entry="stony"),)),),
        ),
        (
            Condition(
                key="stony",
                name=_("Stone Skin"),
                emblem="magic-shield",
                lasts=(Turns(amount=3),),
                effects=(ChangeDamage(side="taken", amount=-2),),
            ),
        ),
    ),
    Recipe(
        Spell(
            key="curse",
            name=_("Evil Eye"),
            emblem="cursed-star",
            cost=4,
            actions=(
                Action(
                    aim="one",
                    roll=OpposedCheck(skill="concentration", theirs="concentration"),
                    outcomes=(PutOn(entry="cursed"),),
                ),
            ),
        ),
        (
            Condition(
                key="cursed",
                name=_("Evil Eye"),
                emblem="cursed-star",
                lasts=(Until(event="rest"),),
                effects=(ChangeCheck(part="dice", amount=-1),),
            ),
        ),
    ),
    Recipe(
        Consumable(
            key="potion",
            name=_("Healing draught"),
            emblem="health-potion",
            actions=(
                Action(
                    costs=USED_UP,
                    aim="one",
                    outcomes=(Restore(resource="health", amount="d4 + 2"),),
                ),
            ),
        ),
        (HEALTH,),
    ),
    Recipe(
        Consumable(
            key="poison",
            name=_("Venom"),
            emblem="poison-bottle",
            actions=(
                Action(
                    costs=USED_UP,
                    aim="one",
                    roll=ResistedCheck(theirs="survival", needed=2),
                    outcomes=(PutOn(entry="venom"),),
                ),
            ),
        ),
        (
            Condition(
                key="venom",
                name=_("Venom"),
                emblem="poison-bottle",
                lasts=(Turns(amount=3),),
                actions=(Action(trigger=Every(), outcomes=(Damage(amount=1),)),),
            ),
        ),
    ),
    Recipe(
        Consumable(
            key="thrown-flask",
            name=_("Fire flask"),
            emblem="fire-bottle",
            actions=(
                Action(costs=USED_UP, aim="several", outcomes=(Damage(amount="d4", kind="fire"),)),
            ),
        )
    ),
    Recipe(ARMS["short-bow"].replace(key="ammunition"), (GUARD, ARMS["arrow"])),
    Recipe(ARMS["mail-hauberk"].replace(key="armour")),
    Recipe(
        Blessing(
            key="talent",
            name=_("Lucky Star"),
            emblem="shamrock",
            cost=2,
            actions=(Action(takes="nothing", costs=(Uses(),), outcomes=(RollAgain(),)),),
        )
    ),
    Recipe(
        Companion(
            key="pet",
            name=_("Hawk"),
            emblem="eagle-head",
            scores=(Stat(value="dexterity", amount=5), Stat(value="brawl", amount=3)),
            actions=(attack("brawl", 1),),
        ),
        (GUARD,),
    ),
    Recipe(
        Companion(
            key="mount",
            name=_("Pony"),
            emblem="saddle",
            serves="mount",
            scores=(Stat(value="strength", amount=6), Stat(value="fortitude", amount=5)),
            effects=(Modify(value="ride", amount=1), ChangeCheck(amount=1, skill="melee")),
        )
    ),
)
