from rules.effects import Modify, PoolMultiplier
from rules.imperial.entries import Nationality, Race
from rules.messages import translatable as _

RACES = (
    Race(
        key="human",
        name=_("Human"),
        source="book",
        description=_("The common measure: 3 in an attribute is a human average."),
    ),
    Race(key="rruk", name=_("Rruk"), source="book", description=_("Frog folk.")),
    Race(key="kssthraita", name=_("Kssthraita"), source="book", description=_("Lizard folk.")),
    Race(key="chuurka", name=_("Chuurka"), source="book", description=_("Insect folk.")),
    Race(key="aerie", name=_("Aerie"), source="book", description=_("Bird folk.")),
    Race(key="gnome", name=_("Gnome"), source="book"),
    Race(
        key="stonekin",
        name=_("Stonekin"),
        source="book",
        description=_("Carved, not born. Only spirit magic answers them."),
        effects=(
            Modify(value="strength", amount=2),
            Modify(value="fortitude", amount=2),
            Modify(value="charisma", amount=-2),
            Modify(value="perception", amount=-2),
            PoolMultiplier(pool="divine", multiplier=0),
            PoolMultiplier(pool="arcane", multiplier=0),
            PoolMultiplier(pool="spirit", multiplier=4),
        ),
    ),
    Race(
        key="fae",
        name=_("Fae"),
        source="book",
        description=_("The spirit of a plant or an animal, living in a body."),
        has_parent_spirit=True,
        effects=(
            Modify(value="perception", amount=1),
            Modify(value="willpower", amount=1),
            Modify(value="presence", amount=1),
            Modify(value="strength", amount=-2),
            Modify(value="fortitude", amount=-1),
        ),
    ),
)

NATIONALITIES = (
    Nationality(key="heliosunde", name=_("Heliosunde"), source="book"),
    Nationality(key="enherjer", name=_("Enherjer"), source="book"),
    Nationality(key="phoenicia", name=_("Phoenicia"), source="book"),
    Nationality(key="prynn", name=_("Prynn"), source="book"),
    Nationality(key="downtrodden-isle", name=_("Downtrodden Isle"), source="book"),
)
