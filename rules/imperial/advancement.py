"""Raising a score after creation: for XP at the house rules' price, or as the referee's gift."""

from typing import NamedTuple

from rules.imperial.build import Build, Raise
from rules.imperial.evaluation import evaluate
from rules.imperial.problems import GIFTS
from rules.imperial.sheet import Sheet
from rules.imperial.state import State
from rules.imperial.values import HIGHEST, LABELS, LOWEST, SKILLS
from rules.messages import Message, Refusal


class Step(NamedTuple):
    """One score's next point, without regard to drains."""

    score: str
    now: int
    price: int | None
    obstacle: Message | None  # to buying it
    at_limit: bool  # so that not even the referee can give it
    dice: tuple[str, str] | None  # before and after, for a skill that is rolled

    @property
    def then(self) -> int:
        return self.now + 1


def steps(sheet: Sheet) -> dict[str, Step]:
    rested = evaluate(sheet.build, State(), sheet.xp, sheet.library, sheet.house_rules)
    return {score: _step(rested, score) for score in LOWEST}


def _step(sheet: Sheet, score: str) -> Step:
    price, obstacle = sheet.house_rules.price_of(score), None
    if at_limit := max(sheet.scores[score], sheet[score]) >= HIGHEST:
        obstacle = Message("{score} cannot go above {most}", score=LABELS[score], most=HIGHEST)
    elif price is None:
        obstacle = Message("Only the referee raises {score}", score=LABELS[score])
    elif price > sheet.xp_left:
        obstacle = Message("Needs {price} XP; you have {left}", price=price, left=sheet.xp_left)
    now = sheet.dice(score) if score in SKILLS and not at_limit else None
    dice = (str(now), str(now._replace(rank=now.rank + 1))) if now else None
    return Step(score, sheet[score], price, obstacle, at_limit, dice)


def raised(sheet: Sheet, score: str, *, gift: bool) -> Build:
    step, build = steps(sheet)[score], sheet.build
    if step.obstacle and (step.at_limit or not gift):
        raise Refusal(step.obstacle)
    price = 0 if gift else step.price or 0
    build = build.replace(raises=(*build.raises, Raise(score=score, price=price)))
    return build.replace(waived=build.waived | {GIFTS: build.gifts}) if gift else build


def taken_back(build: Build) -> Build:
    """Without the latest raise, whose XP can then be spent again."""
    return build.replace(raises=build.raises[:-1])
