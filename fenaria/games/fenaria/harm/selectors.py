"""What the sheet and the table show of harm."""

from typing import NamedTuple

from rules.fenaria import harm
from rules.fenaria.fighters import Fighter
from rules.fenaria.odds import VitalityOdds, vitality_odds
from rules.fenaria.rolls import Ties
from rules.fenaria.sheet import Sheet
from rules.fenaria.state import Wounds
from rules.messages import Text


class VitalityPrompt(NamedTuple):
    """A Vitality test or a death that waits. The numbers are there only for who may know them."""

    who: str
    name: Text
    dying: bool
    tied: bool
    mine: bool
    difficulty: int | None = None
    odds: VitalityOdds | None = None


def needs_vitality_prompt(wounds: Wounds) -> bool:
    return bool(wounds.vitality_tests) or wounds.standing == "dying"


def vitality_prompt(
    fighter: Fighter, name: Text, ties: Ties, *, mine: bool, known: bool = True
) -> VitalityPrompt:
    wounds = fighter.wounds
    found = VitalityPrompt(fighter.id, name, wounds.standing == "dying", wounds.vitality_tied, mine)
    if found.dying or not known:
        return found
    difficulty = wounds.vitality_tests[0]
    odds = vitality_odds(fighter.vitality, difficulty, ties)
    return found._replace(difficulty=difficulty, odds=odds)


def after_rest(sheet: Sheet) -> Wounds:
    return harm.rest(sheet.state, sheet["body"], sheet.house_rules)
