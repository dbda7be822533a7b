from rules.effects import Forbid, Grant, Modify, Restrict, Waive
from rules.fenaria.entries import Species
from rules.messages import translatable as _

SPECIES = (
    Species(
        key="human",
        name=_("Human"),
        source="ours",
        description=_("No gifts and no limits: whatever you make of them."),
    ),
    Species(
        key="ox",
        name=_("Ox"),
        source="book",
        description=_("Broad, brave and slow to change their minds."),
        effects=(
            Modify(value="body", amount=2),
            Modify(value="fight", amount=1),
            Modify(value="ego", amount=-2),
            Waive(entry="courage"),
            Forbid(entry="climb"),
            Forbid(entry="acrobat"),
        ),
    ),
    Species(
        key="dog",
        name=_("Dog"),
        source="book",
        description=_("Sturdy companions who follow their noses."),
        effects=(
            Modify(value="body", amount=1),
            Modify(value="ego", amount=-1),
            Waive(entry="sensory-skill"),
        ),
    ),
    Species(
        key="sheep",
        name=_("Sheep"),
        source="book",
        description=_("Mild to look at, and hard-headed in a brawl."),
        effects=(
            Modify(value="fight", amount=2),
            Forbid(entry="climb"),
            Forbid(entry="land-on-your-feet"),
        ),
    ),
    Species(
        key="cat",
        name=_("Cat"),
        source="book",
        description=_("Slight, watchful and lucky, with no patience for machines."),
        effects=(
            Modify(value="ego", amount=1),
            Modify(value="luck", amount=1),
            Modify(value="body", amount=-2),
            Waive(entry="land-on-your-feet"),
            Waive(entry="sixth-sense"),
            Restrict(entry="build", value="ego", amount=8),
            Restrict(entry="tech-savvy", value="ego", amount=8),
        ),
    ),
    Species(
        key="rabbit",
        name=_("Rabbit"),
        source="book",
        description=_("Quick, fortunate and easily underestimated."),
        effects=(
            Modify(value="body", amount=1),
            Modify(value="luck", amount=1),
            Modify(value="fight", amount=-1),
            Waive(entry="cute"),
            Forbid(entry="see-in-the-darkness"),
        ),
    ),
    Species(
        key="raccoon",
        name=_("Raccoon"),
        source="book",
        description=_("Clever hands that would rather not make fists."),
        effects=(
            Modify(value="body", amount=1),
            Modify(value="ego", amount=1),
            Modify(value="fight", amount=-2),
        ),
    ),
    Species(
        key="mouse",
        name=_("Mouse"),
        source="book",
        description=_("Small and fierce when cornered, which they try never to be."),
        effects=(
            Modify(value="fight", amount=2),
            Modify(value="body", amount=-2),
            Forbid(entry="courage"),
        ),
    ),
    Species(
        key="fox",
        name=_("Fox"),
        source="book",
        description=_("Graceful, sharp and trusted more than is wise."),
        effects=(
            Modify(value="body", amount=1),
            Modify(value="ego", amount=1),
            Modify(value="fight", amount=-1),
            Waive(entry="beauty"),
        ),
    ),
    Species(
        key="cat-people",
        name=_("Cat-people"),
        source="book",
        description=_("Nearly human, and at home on any rooftop."),
        effects=(Grant(entry="climb"), Grant(entry="acrobat")),
        flaws=_("They take the easy way, and behave oddly around catnip."),
    ),
)
