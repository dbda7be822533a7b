"""Spending what levels bring, one level at a time, and taking a level back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.fenaria.build import Attributes, Build, LevelUp
from rules.fenaria.creation import Offer, offer
from rules.fenaria.entries import Extension
from rules.fenaria.odds import attack_odds, odds
from rules.fenaria.sheet import Sheet, evaluate
from rules.fenaria.values import ATTRIBUTES, TESTED, XP_PER_LEVEL
from rules.holdings import Problem
from rules.messages import Message, Plural, Refusal, Text, signed
from rules.records import MAX_SCORE
from rules.sheets import MAX_PICKS, Pick, refuse_any

NO_POINTS = Attributes(fight=0, body=0, ego=0, luck=0)
HORIZON = 12  # how many points ahead to look for a threshold


@dataclass(frozen=True, slots=True)
class Step:
    """One level-up, or the spending of points and picks that waited.

    Both sheets stand at the step's own level, so that levels queued behind it lend it nothing.
    """

    before: Sheet
    after: Sheet
    spent: LevelUp
    new_level: bool

    @property
    def problems(self) -> list[Problem]:
        problems = self.after.problems_since(self.before)
        over = -self.after.points_left
        # A waiver forgives points that are already spent. It does not hand out more.
        if self.spent.points.total and over > 0 and all(p.code != "points" for p in problems):
            message = Plural("{n} point too many", "{n} points too many", over)
            problems.append(Problem("points", message, over))
        for key in ATTRIBUTES:
            if (points := self.spent.points[key]) and (why := wasted(self.before, key, points)):
                problems.append(Problem(f"wasted:{key}", why))
        return problems

    @property
    def free_slots(self) -> int:
        """How many Extensions this step may pick, with the points that it spends."""
        return max(0, self.after.slots - len(self.before.extensions))

    def on_offer(self) -> list[Extension]:
        held = {each.entry.key for each in (*self.before.holdings, *self.before.picks.common)}
        entries = self.before.library.offered(Extension)
        return [entry for entry in entries if entry.key not in held or entry.subjects != "none"]

    def offer(self, entry: Extension) -> Offer:
        """The entry as the list shows it. An earlier pick is not this step's to untick."""
        whole = offer(self.after, entry)
        earlier = sum(held.entry is entry for held in self.before.picks.picked)
        return replace(whole, picked=whole.picked[earlier:])


def wasted(sheet: Sheet, attribute: str, points: int) -> Message | None:
    """Why some of these points would not raise the attribute, if they would not."""
    label = sheet.library.label(attribute)
    if attribute in sheet.build.overrides:
        return Message("The referee has set {score}, so raising it changes nothing", score=label)
    if sheet.build.attributes[attribute] + points > MAX_SCORE:
        return Message("{score} cannot go above {most}", score=label, most=MAX_SCORE)
    return None


def next_step(sheet: Sheet, points: Attributes = NO_POINTS, picks: Sequence[Pick] = ()) -> Step:
    build = sheet.build
    level = min(build.level_taken + 1, sheet.level)
    xp = min(sheet.xp, level * XP_PER_LEVEL - 1)
    spent = LevelUp(level=level, points=points, picks=[p.replace(confirmed=False) for p in picks])
    before = build.replace(level_taken=level)
    after = raised(before, points).replace(picks=(*build.picks, *spent.picks))
    return Step(rebuilt(sheet, before, xp), rebuilt(sheet, after, xp), spent, sheet.can_advance)


def has_a_step(sheet: Sheet) -> bool:
    return sheet.can_advance or sheet.points_left > 0 or sheet.picks_left > 0


def take_step(sheet: Sheet, points: Attributes, picks: Sequence[Pick] = ()) -> Build:
    step = next_step(sheet, points, picks)
    if not (step.new_level or points.total or picks):
        raise Refusal(Message("Spend a point or pick an Extension first."))
    if not {pick.entry for pick in picks} <= {entry.key for entry in step.on_offer()}:
        raise Refusal(Message("One of those is no longer in the library."), "pick")
    refuse_any(step.problems)
    return step.after.build.replace(
        level_taken=max(sheet.build.level_taken, step.spent.level),
        level_ups=_one_for_each_level([*sheet.build.level_ups, step.spent]),
    )


def _one_for_each_level(steps: list[LevelUp]) -> list[LevelUp]:
    """Steps taken at one level are lost together, so they are stored together."""
    merged: dict[int, LevelUp] = {}
    for step in steps:
        if earlier := merged.get(step.level):
            picks = {pick.identity: pick for pick in (*earlier.picks, *step.picks)}
            points = _added(earlier.points, step.points)
            merged[step.level] = step.replace(points=points, picks=[*picks.values()][-MAX_PICKS:])
        else:
            merged[step.level] = step
    return list(merged.values())


def lost_steps(sheet: Sheet) -> list[LevelUp]:
    """The steps that spent something at a level which the character's XP no longer reaches."""
    steps = sheet.build.level_ups
    return [s for s in steps if s.level > sheet.level and (s.points.total or s.picks)]


def take_back(sheet: Sheet) -> Build:
    """The build without its lost steps. The levels are offered again when XP reaches them."""
    build, lost = sheet.build, lost_steps(sheet)
    returned = {pick.identity for step in lost for pick in step.picks}
    bought = build.attributes.model_dump()
    for key in ATTRIBUTES:
        # The referee may have moved points since, so some of them may be gone already.
        bought[key] -= min(sum(step.points[key] for step in lost), max(0, bought[key] - 1))
    return build.replace(
        attributes=Attributes(**bought),
        picks=[pick for pick in build.picks if pick.identity not in returned],
        level_taken=min(build.level_taken, sheet.level),
        level_ups=[step for step in build.level_ups if step.level <= sheet.level],
    )


def with_more(sheet: Sheet, attribute: str, points: int) -> Sheet:
    return rebuilt(sheet, raised(sheet.build, NO_POINTS.replace(**{attribute: points})), sheet.xp)


def next_point(sheet: Sheet, attribute: str) -> list[Text]:
    """What one more point here would add to tests and to the other values."""
    if why := wasted(sheet, attribute, 1):
        return [why]
    tests = Message("{attribute} tests +1", attribute=sheet.library.label(attribute))
    gains: list[Text] = [
        Message("{value} {gain}", value=sheet.library.label(key), gain=signed(new - old))
        for key, old, new in with_more(sheet, attribute, 1).changes_since(sheet)
        if key != attribute
    ]
    return [tests, *gains] if attribute in TESTED else gains


def thresholds(sheet: Sheet) -> list[Text]:
    """The nearest scores at which something jumps. Trying them lets homebrew and gear count."""

    def first(attribute: str, value: str) -> Sheet | None:
        ahead = (with_more(sheet, attribute, points) for points in range(1, HORIZON + 1))
        return next((each for each in ahead if each[value] > sheet[value]), None)

    found: list[Text] = []
    if not sheet.rest_heals:
        found.append(Message("Rest heals from Body 2"))
    if faster := first("body", "attacks_per_turn"):
        attacks, body = faster["attacks_per_turn"], faster["body"]
        found.append(Message("{n} attacks a turn at Body {body}", n=attacks, body=body))
    if wiser := first("ego", "extension_limit"):
        slots, ego = wiser["extension_limit"], wiser["ego"]
        if slots <= sheet.level:
            found.append(Message("Room for {n} Extensions at Ego {ego}", n=slots, ego=ego))
        else:
            found.append(
                Message("Room for {n} Extensions at Ego {ego} and level {n}", n=slots, ego=ego)
            )
    return found


def chance(sheet: Sheet, test: str, difficulty: int) -> Fraction:
    """The chance of passing a plain test or, for Attack, of hitting that much Defense."""
    if test == "attack":
        return attack_odds(sheet[test], difficulty, sheet.strikes[0].inverted).hit
    return odds(sheet[test], difficulty, ties=sheet.house_rules.ties).success


def raised(build: Build, points: Attributes) -> Build:
    return build.replace(attributes=_added(build.attributes, points))


def _added(first: Attributes, second: Attributes) -> Attributes:
    return Attributes(**{key: min(MAX_SCORE, first[key] + second[key]) for key in ATTRIBUTES})


def rebuilt(sheet: Sheet, build: Build, xp: int) -> Sheet:
    return evaluate(build, sheet.state, xp, sheet.library, sheet.house_rules)
