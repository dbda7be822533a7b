"""Ours: the book names six Affinities and no spell, so here are two for each."""

from rules.actions import Action
from rules.costs import Spend
from rules.durations import Turns, Until
from rules.effects import Bonus, Cannot, Modify
from rules.fenaria.entries import Condition, Resource, Spell
from rules.messages import Message
from rules.messages import translatable as _
from rules.outcomes import Damage, Drain, Heal, PutOn, Restore, TakeOff
from rules.packs import Pack, ours
from rules.requirements import Has
from rules.rolls import Against, Opposed, Resisted, Test
from rules.triggers import Every

BODY_RESISTS = Resisted(theirs="{body}", difficulty="30 + {ego}")
WILL_AGAINST_WILL = Opposed(value="{ego}", theirs="{ego}")


def mana(amount: int) -> tuple[Spend]:
    return (Spend(resource="mana", amount=amount),)


def affinity(element: str) -> tuple[Has]:
    return (Has(entry="affinities", subject=element),)


SPELLS = (
    Spell(
        key="fire-bolt",
        name=_("Fire Bolt"),
        emblem="fireball",
        description=_("A coal of anger, thrown from the open hand."),
        requirements=affinity("fire"),
        actions=(
            Action(
                costs=mana(4),
                aim="one",
                roll=Against(value="{ego} * 5", theirs="defense"),
                outcomes=(Damage(amount="{margin}", kind="fire"),),
            ),
        ),
    ),
    Spell(
        key="ring-of-fire",
        name=_("Ring of Fire"),
        emblem="flame",
        description=_("The ground remembers that it was once molten."),
        requirements=affinity("fire"),
        actions=(
            Action(
                costs=mana(8),
                aim="several",
                roll=BODY_RESISTS,
                outcomes=(Damage(amount="2d6 + {ego}", kind="fire"), PutOn(entry="burning")),
            ),
        ),
    ),
    Spell(
        key="mending-water",
        name=_("Mending Water"),
        emblem="water-drop",
        description=_("Washes a wound, and takes some of it away."),
        requirements=affinity("water"),
        actions=(
            Action(
                costs=mana(3),
                aim="one",
                roll=Test(value="{ego}", difficulty=35),
                outcomes=(Heal(amount="{margin}"), TakeOff(entry="burning", on="always")),
            ),
        ),
    ),
    Spell(
        key="rime",
        name=_("Rime"),
        emblem="snowflake-2",
        description=_("Frost creeps up from the boots."),
        requirements=affinity("water"),
        actions=(
            Action(
                costs=mana(4),
                aim="one",
                roll=BODY_RESISTS,
                outcomes=(
                    Damage(amount="d6 + {ego}", kind="water", on="always"),
                    PutOn(entry="chilled"),
                ),
            ),
        ),
    ),
    Spell(
        key="stone-skin",
        name=_("Stone Skin"),
        emblem="rock-golem",
        description=_("Fur and feather turn grey, and ring when struck."),
        requirements=affinity("earth"),
        actions=(Action(costs=mana(3), aim="one", outcomes=(PutOn(entry="stony"),)),),
    ),
    Spell(
        key="tremor",
        name=_("Tremor"),
        emblem="earth-crack",
        description=_("The earth shrugs, under your foes alone."),
        requirements=affinity("earth"),
        actions=(
            Action(
                costs=mana(6),
                aim="foes",
                roll=BODY_RESISTS,
                outcomes=(Damage(amount="{ego}", kind="earth"), PutOn(entry="staggered")),
            ),
        ),
    ),
    Spell(
        key="tailwind",
        name=_("Tailwind"),
        emblem="whirlwind",
        description=_("Whichever way your friends turn, the wind is behind them."),
        requirements=affinity("air"),
        actions=(Action(costs=mana(5), aim="allies", outcomes=(PutOn(entry="swift"),)),),
    ),
    Spell(
        key="thunderclap",
        name=_("Thunderclap"),
        emblem="focused-lightning",
        description=_("Two hands meet, and the sky answers."),
        requirements=affinity("air"),
        actions=(
            Action(
                costs=mana(6),
                aim="several",
                roll=Against(value="{ego} * 3", theirs="defense"),
                outcomes=(Damage(amount="{margin} / 2", kind="air"),),
            ),
        ),
    ),
    Spell(
        key="dazzle",
        name=_("Dazzle"),
        emblem="sparkles",
        description=_("Noon, an inch from the eyes."),
        requirements=affinity("light"),
        actions=(
            Action(
                costs=mana(3), aim="one", roll=WILL_AGAINST_WILL, outcomes=(PutOn(entry="dazzled"),)
            ),
        ),
    ),
    Spell(
        key="sunrise",
        name=_("Sunrise"),
        emblem="sun",
        description=_("Everyone feels that the worst is over."),
        requirements=affinity("light"),
        actions=(Action(costs=mana(8), aim="allies", outcomes=(Heal(amount="d6 + {ego} / 2"),)),),
    ),
    Spell(
        key="sleep",
        name=_("Sleep"),
        emblem="night-sleep",
        description=_("It has been such a long day."),
        requirements=affinity("ether"),
        actions=(
            Action(
                costs=mana(5), aim="one", roll=WILL_AGAINST_WILL, outcomes=(PutOn(entry="asleep"),)
            ),
        ),
    ),
    Spell(
        key="siphon",
        name=_("Siphon"),
        emblem="vortex",
        description=_("Draws a thread of power out of someone else."),
        requirements=affinity("ether"),
        actions=(
            Action(
                costs=mana(1),
                aim="one",
                roll=WILL_AGAINST_WILL,
                outcomes=(
                    Restore(resource="mana", amount="min(5, {target:mana})", to="self"),
                    Drain(resource="mana", amount=5),
                ),
            ),
        ),
    ),
)

CONDITIONS = (
    Condition(
        key="burning",
        name=_("Burning"),
        emblem="flame",
        lasts=(Turns(amount=2),),
        actions=(Action(trigger=Every(), outcomes=(Damage(amount=4, kind="fire"),)),),
    ),
    Condition(
        key="chilled",
        name=_("Chilled"),
        emblem="snowflake-2",
        lasts=(Turns(amount=3),),
        effects=(Modify(value="movement", how="multiply", amount="½"),),
    ),
    Condition(
        key="stony",
        name=_("Stony"),
        emblem="rock-golem",
        lasts=(Turns(amount=3),),
        effects=(Modify(value="defense", amount=15),),
    ),
    Condition(
        key="staggered",
        name=_("Staggered"),
        emblem="knocked-out-stars",
        lasts=(Turns(amount=2),),
        effects=(Modify(value="defense", amount=-10),),
    ),
    Condition(
        key="swift",
        name=_("Swift"),
        emblem="sprint",
        lasts=(Turns(amount=3),),
        effects=(Modify(value="movement", amount=8),),
    ),
    Condition(
        key="dazzled",
        name=_("Dazzled"),
        emblem="blindfold",
        lasts=(Turns(amount=2),),
        effects=(Bonus(amount=-15),),
    ),
    Condition(
        key="asleep",
        name=_("Asleep"),
        emblem="night-sleep",
        lasts=(Until(event="hurt"), Until(event="rest")),
        effects=(Modify(value="defense", how="at_most", amount=0), Cannot(what="act")),
    ),
)

MANA = Resource(key="mana", name=_("Mana"), emblem="crystal-cluster", maximum="{ego} * 3")

ELEMENTAL_MAGIC = Pack(
    "elemental-magic",
    Message("Elemental magic"),
    Message("Mana for everyone, and two spells for each of the six Affinities."),
    "magic-swirl",
    ours(MANA, *SPELLS, *CONDITIONS),
)
