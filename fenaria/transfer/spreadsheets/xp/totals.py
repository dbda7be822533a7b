"""Checking a table's totals against its awards. Figures and totals come oldest first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from fenaria.transfer.spreadsheets import values
from fenaria.transfer.spreadsheets.questions import Questions
from fenaria.transfer.spreadsheets.xp.figures import Figure, Total
from rules.messages import Message, Text
from rules.terms import fold

AS_THEY_ARE: dict[str, Text] = {"awards": Message("Import the awards as they are")}
USUAL_AWARD = 9


def by_character(figures: Sequence[Figure]) -> dict[str, list[Figure]]:
    found = defaultdict(list)
    for figure in figures:
        found[fold(figure.name)].append(figure)
    return found


def undo_running_totals(
    questions: Questions, figures: Sequence[Figure], totals: Sequence[Total]
) -> None:
    """Some tables hold each character's XP so far, and not what each session gave."""
    series = by_character([each for each in figures if each.occasion and not each.is_adjustment])
    steps = [b.xp - a.xp for each in series.values() for a, b in pairwise(each)]
    if len(steps) < 2 or min(steps) < 0 or sum(map(bool, steps)) * 2 <= len(steps):
        return
    longest = max(series.values(), key=len)
    written = {
        n for each in totals if fold(each.name) == fold(longest[0].name) for n in _said(each)
    }
    if max(each[-1].xp for each in series.values()) <= USUAL_AWARD:
        return
    if sum(each.xp for each in longest) in written:
        return
    text = Message(
        "The numbers only ever rise, as in {numbers}. What are they?",
        numbers=tuple(str(each.xp) for each in longest[:4]),
    )
    options = {"awards": Message("Each session's XP"), "running": Message("The total so far")}
    if questions.ask("running", text, options) == "running":
        for each in series.values():
            for earlier, later in reversed(list(pairwise(each))):
                later.xp -= earlier.xp


def check_totals(
    questions: Questions, figures: Sequence[Figure], totals: Sequence[Total], forwards: bool
) -> Iterator[tuple[str, int]]:
    """Ask about each that differs. Yields each name and the XP that is to make up its total."""
    _check_sums(questions, figures, [each for each in totals if not each.name])
    theirs, claims = by_character(figures), defaultdict(list)
    for total in totals:
        if total.name and _said(total):
            claims[fold(total.name)].append(total)
    for name, claimed in claims.items():
        if missing := _check_character(questions, theirs.get(name, []), claimed, forwards):
            yield claimed[0].name, missing


def _check_character(
    questions: Questions, figures: list[Figure], totals: list[Total], forwards: bool
) -> int:
    """A total may run from row to row, close a part of the table, or be the final one."""
    whole, direction = sum(each.xp for each in figures), 1 if forwards else -1
    across = Counter[int]()
    for figure in figures:
        across[figure.row.number] += figure.xp
    if len(across) < len(figures) and all(across[e.row.number] in _said(e) for e in totals):
        return 0  # each adds up its own row, such as an award and its bonus
    ahead, so_far, previous, checked = figures[::-1], 0, 0, []
    for total in totals:
        while ahead and (ahead[-1].row.number - total.row.number) * direction <= 0:
            so_far += ahead.pop().xp
        closes_part = total.column.role != "total"
        sums = [so_far or whole, whole, *([so_far - previous] if closes_part else [])]
        checked.append((total, sums))
        previous = so_far
    last, sums = checked.pop()
    missing = 0
    if not _said(last) & set(sums):
        missing = max(_said(last)) - sums[0]
    for total, earlier in checked:
        if not _said(total) & {*earlier, *(each + missing for each in earlier)}:
            _point_out(questions, total, earlier[0])
            break
    return missing if missing and _makes_up(questions, last, sums[0], missing) else 0


def _makes_up(questions: Questions, total: Total, awards: int, missing: int) -> bool:
    text = Message(
        "{name}'s total says {written}, but the awards add up to {total}.",
        name=total.name,
        written=total.row.text(total.column),
        total=awards,
    )
    if missing > 0:
        adjust = Message("Bring in the other {xp} as an adjustment", xp=missing)
    else:
        adjust = Message("Take {xp} away as an adjustment", xp=-missing)
    options = {"adjust": adjust, **AS_THEY_ARE}
    return questions.ask(_key(total), text, options, total.row, total.column) == "adjust"


def _check_sums(questions: Questions, figures: Sequence[Figure], totals: Sequence[Total]) -> None:
    """Totals of several characters: across a row, or down a column."""
    across = Counter[int]()
    for figure in figures:
        across[figure.row.number] += figure.xp
    running, ahead = 0, sorted(figures, key=lambda each: -each.row.number)
    down, since, whole = Counter[int](), Counter[int](), Counter[int]()
    for figure in figures:
        whole[figure.column.position] += figure.xp
    for total in sorted(totals, key=lambda each: each.row.number):
        while ahead and ahead[-1].row.number <= total.row.number:
            figure = ahead.pop()
            running += figure.xp
            down[figure.column.position] += figure.xp
            since[figure.column.position] += figure.xp
        x = total.column.position
        if total.column.role == "total" and x not in whole:
            sums = [across[total.row.number], running]
        else:
            sums = [down[x] or whole[x], whole[x], since.pop(x, 0)]
        if _said(total) and not _said(total) & set(sums):
            _point_out(questions, total, sums[0])


def _point_out(questions: Questions, total: Total, awards: int) -> None:
    text = Message(
        "The total says {written}, but the awards add up to {total}.",
        written=total.row.text(total.column),
        total=awards,
    )
    questions.ask(_key(total), text, AS_THEY_ARE, total.row, total.column)


def _key(total: Total) -> str:
    return f"total-{total.row.address(total.column)}"


def _said(total: Total) -> set[int]:
    """The whole numbers that the cell may mean."""
    cell = total.row.at(total.column)
    cell = cell if isinstance(cell, float) else fold(cell[:40]).removesuffix("xp")
    return {int(number) for number in values.decimals(cell).values() if not number % 1}
