"""The character on the landing page: a real sheet, so that its sums are the rules' own."""

from functools import cache

from rules.belongings import Belongings, Item
from rules.fenaria.build import Attributes, Build
from rules.fenaria.sheet import Sheet
from rules.fenaria.state import State
from rules.fenaria.system import FENARIA
from rules.sheets import Pick


@cache
def showcase() -> Sheet:
    build = Build(
        species="fox",
        attributes=Attributes(fight=3, body=3, ego=3, luck=1),
        picks=(Pick(entry="beauty"),),
    )
    spear = Item(id="spear", entry="boar-spear", equipped=True)
    state = State(belongings=Belongings(items=(spear,)))
    return FENARIA.evaluate(build, state, 7, FENARIA.sample_library, FENARIA.house_rules())
