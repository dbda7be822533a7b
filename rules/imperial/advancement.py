"""Raising a score after creation: for XP at the house rules' price, or as the referee's gift."""

from typing import NamedTuple

from rules.imperial.build import MOST_RAISES, Build, Raise
from rules.imperial.evaluation import evaluate
from rules.imperial.problems import GIFTS
from rules.imperial.sheet import Sheet
from rules.imperial.state import State
from rules.imperial.values import HIGHEST, LABELS, LOWEST, POOLS, SKILLS
from rules.messages import Message, Refusal
from rules.sums import floor_of


class Step(NamedTuple):
    """The least purchase that raises one score, as the evaluator finds it. Drains are ignored."""

    score: str
    now: int
    then: int
    points: int  # more than one where a penalty holds the score below its lowest
    price: int | None  # of them all
    obstacle: Message | None  # to buying it
    at_limit: bool  # so that not even the referee can give it
    dice: tuple[str, str] | None = None  # before and after, for a skill that is rolled
    pools: tuple[tuple[str, int, int], ...] = ()  # each that grows: its key, before and after


def steps(sheet: Sheet) -> dict[str, Step]:
    rested = _rested(sheet, sheet.build)
    return {score: _step(rested, score) for score in LOWEST}


def step_for(sheet: Sheet, score: str) -> Step:
    return _step(_rested(sheet, sheet.build), score)


def _rested(sheet: Sheet, build: Build) -> Sheet:
    return evaluate(build, State(), sheet.xp, sheet.library, sheet.house_rules)


def _step(sheet: Sheet, score: str) -> Step:
    now, label = sheet[score], LABELS[score]
    floor = floor_of(LOWEST[score])
    points = 1 + sum(amount for amount, why in sheet.bearer.value(score).parts if why == floor)
    if limit := _limit(sheet, score, points):
        return Step(score, now, now, 0, None, limit, at_limit=True)

    each, obstacle = sheet.house_rules.price_of(score), None
    price = each and each * points
    if price is None:
        obstacle = Message("Only the referee raises {score}", score=label)
    elif price > sheet.xp_left:
        obstacle = Message("Needs {price} XP; you have {left}", price=price, left=sheet.xp_left)
    after = _rested(sheet, _with_raises(sheet.build, score, points, 0))
    rolled = score in SKILLS and sheet.dice(score)
    dice = (str(rolled), str(after.dice(score))) if rolled else None
    pools = tuple((key, sheet[key], after[key]) for key in POOLS if sheet[key] != after[key])
    return Step(score, now, after[score], points, price, obstacle, False, dice, pools)


def _limit(sheet: Sheet, score: str, points: int) -> Message | None:
    label = LABELS[score]
    if score in sheet.build.overrides:
        return Message("The referee has set {score}, so raising it changes nothing", score=label)
    if max(sheet.scores[score] + points, sheet[score] + 1) > HIGHEST:
        return Message("{score} cannot go above {most}", score=label, most=HIGHEST)
    if len(sheet.build.raises) + points > MOST_RAISES:
        return Message("A character can have at most {n} raises", n=MOST_RAISES)
    return None


def _with_raises(build: Build, score: str, points: int, price: int) -> Build:
    return build.replace(raises=(*build.raises, *[Raise(score=score, price=price)] * points))


def raised(sheet: Sheet, score: str, *, gift: bool) -> Build:
    step = step_for(sheet, score)
    if step.obstacle and (step.at_limit or not gift):
        raise Refusal(step.obstacle)
    price = 0 if gift else sheet.house_rules.price_of(score) or 0
    build = _with_raises(sheet.build, score, step.points, price)
    return build.replace(waived=build.waived | {GIFTS: build.gifts}) if gift else build


def taken_back(sheet: Sheet) -> Build:
    """The build without its latest raise, or the points that only offset a penalty for it."""
    *raises, latest = sheet.build.raises

    def score_with(kept: list[Raise]) -> int:
        return _rested(sheet, sheet.build.replace(raises=kept, overrides={}))[latest.score]

    while raises[-1:] == [latest] and (
        score_with(raises[:-1]) == score_with(raises) == LOWEST[latest.score]
    ):
        raises.pop()
    return sheet.build.replace(raises=raises)
