"""Two legal Imperial builds: `Table("imperial").add(table.ana, "Basalt", BASALT)`."""

from campaigns.models import Campaign
from rules.imperial.build import Build
from rules.imperial.state import State
from rules.imperial.system import IMPERIAL
from rules.imperial.values import ATTRIBUTES
from rules.sheets import Pick
from tests.cast import Table


def attributes(*points):
    """In the order of the sheet: the three physical, then mental, then social."""
    return dict(zip(ATTRIBUTES, points, strict=True))


def picks(*keys):
    return tuple(Pick(entry=key) for key in keys)


def sheet_of(build, state=None, xp=0, entries=(), **house):
    library = IMPERIAL.sample_library.including(*entries)
    return IMPERIAL.evaluate(build, state or State(), xp, library, IMPERIAL.house_rules(**house))


# Strength 7, Dexterity 3, Fortitude 6; Melee 7d10, Athletics 3d8; pools 0/0/20.
BASALT = Build(
    race="stonekin",
    nationality="enherjer",
    primary="soldier",
    scores=attributes(4, 3, 4, 2, 4, 3, 2, 3, 2) | {"athletics": 4, "melee": 3, "commune": 2},
    picks=picks("ask-the-land"),
)

# Perception 5, Willpower 5, Fortitude 2; Heal 5d8, Concentration 5d6; pools 16/11/27.
WREN = Build(
    race="fae",
    parent_spirit="fox-spirit",
    nationality="prynn",
    primary="physician",
    secondary="scholar",
    hobby="fiddling",
    scores=attributes(3, 1, 3, 4, 3, 4, 3, 3, 3) | {"heal": 2, "concentration": 3},
    picks=picks("deep-well", "mending-prayer", "spark", "unseen-blow"),
)


def imperial_table(**house):
    """Ana plays Basalt, and Bia plays Wren."""
    table = Table("imperial", "The Drowned Bell")
    Campaign.objects.filter(id=table.id).update(house=IMPERIAL.house_rules(**house).to_json())
    table.basalt = table.add(table.ana, "Basalt", BASALT)
    table.wren = table.add(table.bia, "Wren", WREN)
    return table
