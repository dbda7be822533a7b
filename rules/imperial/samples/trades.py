"""Ours: professions, hobbies and parent spirits. The source lists none."""

from rules.effects import Grant, Modify
from rules.imperial.entries import Hobby, ParentSpirit, Profession
from rules.messages import translatable as _

TRADES = (
    Profession(
        key="soldier",
        name=_("Soldier"),
        source="ours",
        description=_("Drilled, marched and paid late."),
        effects=(
            Modify(value="strength", amount=1),
            Modify(value="melee", amount=2),
            Modify(value="brawl", amount=2),
        ),
    ),
    Profession(
        key="hunter",
        name=_("Hunter"),
        source="ours",
        description=_("At home a week from the nearest road."),
        effects=(
            Modify(value="dexterity", amount=1),
            Modify(value="archery", amount=2),
            Modify(value="survival", amount=2),
        ),
    ),
    Profession(
        key="sailor",
        name=_("Sailor"),
        source="ours",
        description=_("Knows every knot and most ports."),
        effects=(
            Modify(value="fortitude", amount=1),
            Modify(value="sail", amount=2),
            Modify(value="swim", amount=2),
        ),
    ),
    Profession(
        key="scholar",
        name=_("Scholar"),
        source="ours",
        description=_("Has read about this somewhere."),
        effects=(
            Modify(value="intelligence", amount=1),
            Modify(value="academia", amount=2),
            Modify(value="lore", amount=2),
            Grant(entry="old-script"),
        ),
    ),
    Profession(
        key="physician",
        name=_("Physician"),
        source="ours",
        description=_("Steady hands and bitter draughts."),
        effects=(
            Modify(value="perception", amount=1),
            Modify(value="heal", amount=2),
            Modify(value="herbology", amount=2),
        ),
    ),
    Profession(
        key="merchant",
        name=_("Merchant"),
        source="ours",
        description=_("Buys in one town and sells in the next."),
        effects=(
            Modify(value="presence", amount=1),
            Modify(value="haggle", amount=2),
            Modify(value="appraise", amount=2),
            Grant(entry="trade-speech"),
        ),
    ),
    Profession(
        key="thief",
        name=_("Thief"),
        source="ours",
        description=_("Leaves with more than they brought."),
        effects=(
            Modify(value="dexterity", amount=1),
            Modify(value="larceny", amount=2),
            Modify(value="sneak", amount=2),
        ),
    ),
    Hobby(
        key="fiddling",
        name=_("Fiddling"),
        source="ours",
        description=_("Three tunes, played with feeling."),
        effects=(Modify(value="perform", amount=1),),
    ),
    Hobby(
        key="whittling",
        name=_("Whittling"),
        source="ours",
        description=_("A spoon for every friend."),
        effects=(Modify(value="craft", amount=1),),
    ),
    Hobby(
        key="gossip",
        name=_("Gossip"),
        source="ours",
        description=_("Knows who dined with whom."),
        effects=(Modify(value="politics", amount=1),),
    ),
    Hobby(
        key="racing",
        name=_("Racing"),
        source="ours",
        description=_("Any horse, any wager."),
        effects=(Modify(value="ride", amount=1),),
    ),
    ParentSpirit(
        key="oak-spirit",
        name=_("Oak spirit"),
        source="ours",
        description=_("Bark at the wrists, and great patience."),
        effects=(Modify(value="fortitude", amount=1), Modify(value="concentration", amount=1)),
    ),
    ParentSpirit(
        key="fox-spirit",
        name=_("Fox spirit"),
        source="ours",
        description=_("Amber eyes and a light step."),
        effects=(Modify(value="dexterity", amount=1), Modify(value="sneak", amount=1)),
    ),
    ParentSpirit(
        key="reed-spirit",
        name=_("Reed spirit"),
        source="ours",
        description=_("Bends, whispers, and never drowns."),
        effects=(Modify(value="swim", amount=2), Modify(value="commune", amount=1)),
    ),
)
