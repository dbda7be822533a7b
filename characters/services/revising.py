"""The one way in which a build or a play state is saved."""

from typing import Any

from campaigns.journal.actions import Act
from characters.models import Character
from rules.sheets import BaseBuild, BaseState, refuse_any


def revise(
    act: Act,
    character: Character,
    *,
    build: BaseBuild | None = None,
    state: BaseState | None = None,
) -> Any:
    """Save the change and return the new sheet.

    A player's change to a finished build is refused if it adds a problem or makes one worse. A
    draft and a referee may break any rule, and play may do anything to a state.
    """
    before = character.sheet
    after = act.campaign.system.revise(before, build=build, state=state)
    if build and not character.is_draft and not act.member.is_referee:
        refuse_any(after.problems_since(before))
    character.build, character.state = after.build.to_json(), after.state.to_json()
    character.sheet = after
    act.save(character)
    return after
