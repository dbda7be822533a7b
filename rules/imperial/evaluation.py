"""A sheet from its inputs."""

from rules.imperial.build import Build
from rules.imperial.house_rules import HouseRules
from rules.imperial.origins import filled_slots
from rules.imperial.problems import problems_of
from rules.imperial.sheet import Sheet
from rules.imperial.state import State
from rules.library import Library
from rules.picks import Picks


def evaluate(
    build: Build, state: State, xp: int, library: Library, house_rules: HouseRules
) -> Sheet:
    slots = filled_slots(build, library)
    picks = Picks(list(slots.values()), build.picks, library, build.given)
    return Sheet(
        build=build,
        state=state,
        xp=xp,
        library=library,
        house_rules=house_rules,
        holdings=picks.held,
        judge=problems_of,
        slots=slots,
        picks=picks,
    )
