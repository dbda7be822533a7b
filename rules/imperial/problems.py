"""Every rule that a sheet can break."""

from collections.abc import Iterator

from rules.holdings import Problem
from rules.imperial.entries import Spell
from rules.imperial.sheet import Sheet
from rules.imperial.values import ATTRIBUTES, CATEGORIES, HIGHEST, LABELS, LOWEST
from rules.library import Entry
from rules.messages import Message, Plural
from rules.sheets import library_problems

GIFTS = "gifts"  # the code of the problem that a referee's free raises waive


def no_pool_for(sheet: Sheet, entry: Entry) -> Message | None:
    if isinstance(entry, Spell) and not sheet[entry.pool]:
        return Message("Needs the {pool}, which you lack", pool=LABELS[entry.pool])
    return None


def problems_of(sheet: Sheet) -> Iterator[Problem]:
    build = sheet.build
    if "race" not in sheet.slots:
        yield Problem("race", Message("Choose a race"))
    if build.primary and build.primary == build.secondary:
        yield Problem("professions", Message("Choose two different professions"))
    yield from _scores_out_of_range(sheet)
    yield from _overspending(sheet)
    for held in sheet.picks.picked:
        if isinstance(held.entry, Spell) and (reason := no_pool_for(sheet, held.entry)):
            yield held.problem(f"pool:{held.entry.key}", reason, rule=f"pool={held.entry.pool}")
    yield from sheet.picks.problems(sheet.scores)
    yield from library_problems(build.uses() | sheet.state.uses(), sheet.library)


def _scores_out_of_range(sheet: Sheet) -> Iterator[Problem]:
    scores = sheet.scores
    for key, bought in (LOWEST | sheet.build.scores).items():
        # Only an attribute must stay in range after origins. A skill just stops at its limits.
        lowest, score = LOWEST[key], scores[key] if key in ATTRIBUTES else bought
        if lowest <= bought <= HIGHEST and lowest <= score <= HIGHEST:
            continue
        if (short := lowest - min(bought, score)) > 0:
            message = Message(
                "{score} would be {n}; buy at least {least}",
                score=LABELS[key],
                n=min(bought, score),
                least=bought + short,
            )
            yield Problem(f"range:{key}", message, short, rule="side=low")
        else:
            message = Message(
                "{score} would be {n}; the most is {most}",
                score=LABELS[key],
                n=max(bought, score),
                most=HIGHEST,
            )
            yield Problem(f"range:{key}", message, max(bought, score) - HIGHEST, rule="side=high")


def _overspending(sheet: Sheet) -> Iterator[Problem]:
    for category, budget in sheet.budgets.items():
        if (over := -budget.left) > 0:
            message = Plural(
                "{n} point too many in {category} attributes",
                "{n} points too many in {category} attributes",
                over,
                category=CATEGORIES[category].name,
            )
            yield Problem(f"points:{category}", message, over)
    allowed = sheet.house_rules.skill_ranks
    if allowed is not None and (over := sheet.ranks - allowed) > 0:
        yield Problem("ranks", Plural("{n} rank too many", "{n} ranks too many", over), over)
    if (over := -sheet.blessing_points.left) > 0:
        message = Plural(
            "Blessings cost {n} point too many: drop one, or take a bane",
            "Blessings cost {n} points too many: drop one, or take a bane",
            over,
        )
        yield Problem("blessings", message, over)
    if (over := sheet.xp_spent - max(0, sheet.xp)) > 0:
        debt = Message("{n} XP more is spent than earned; later XP settles it", n=over)
        yield Problem("xp", debt, over)
    # Giving one waives this. Waivers stay behind, so another table's referee has to agree anew.
    if gifts := sheet.build.gifts:
        message = Plural(
            "{n} point was raised without XP", "{n} points were raised without XP", gifts
        )
        yield Problem(GIFTS, message, gifts)
