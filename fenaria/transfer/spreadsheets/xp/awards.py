"""Reading a table of XP into awards, adjustments and totals."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice
from typing import Any, Literal

from django.utils import timezone

from campaigns.sessions.ledger.models import LONGEST_NOTE
from fenaria.transfer import limits
from fenaria.transfer.spreadsheets.questions import LEAVE_OUT, Questions
from fenaria.transfer.spreadsheets.reading import Reading
from fenaria.transfer.spreadsheets.xp.dates import Occasion, set_days
from fenaria.transfer.spreadsheets.xp.figures import (
    NOBODY,
    Figure,
    FigureFinder,
    refuse_too_many,
)
from fenaria.transfer.spreadsheets.xp.layout import EVERYONE, topic
from fenaria.transfer.spreadsheets.xp.totals import check_totals, undo_running_totals
from rules.messages import Message, Text
from rules.terms import fold

# An "adjustment" has a date in the table and a "bonus" has none. A "remainder" is what a
# character's total holds beyond their awards, and a "total" is all that a table says of them.
Kind = Literal["award", "adjustment", "bonus", "remainder", "total"]

PLAYERS_NAME = re.compile(r" ?\([^()]*[^\W\d][^()]*\)$")
XP_WORD = re.compile(r"^xp (?:d[eoa] )?|(?:['’]s)? xp$", re.IGNORECASE)
AND = re.compile(r" ?[,;/&+] ?(?:and |e )?| and | e ")


@dataclass(frozen=True)
class Earned:
    character: str
    day: date
    xp: int
    kind: Kind = "award"
    session: str = ""  # its number in the table
    nth: int = 0  # tells apart the sessions of one day
    title: str = ""
    note: str = ""
    reason: str = ""
    written_name: str = ""  # with any player's name, as in "Bruma (Ana)"


def read_xp(
    reading: Reading, played: Sequence[date] = (), party: Sequence[str] = ()
) -> list[Earned]:
    """`played` and `party` are the days of the campaign's sessions and its characters' names."""
    if not reading.is_ready:
        return []
    questions, found = reading.questions, FigureFinder(reading)
    figures = list(islice(_for_each_character(reading, found.figures, party), limits.ROWS + 1))
    refuse_too_many(figures)
    if not found.by_row and not found.dated:
        figures = _without_sessions(reading, figures, found.only_totals)
    occasions = list(dict.fromkeys(each.occasion for each in figures if each.occasion))
    set_days(reading, occasions, played)

    days = [each.day for each in occasions if each.day and each.is_session]
    forwards = not days or days[0] <= days[-1]
    totals = found.totals if forwards else found.totals[::-1]
    figures = figures if forwards else figures[::-1]
    if not questions.any_open:
        undo_running_totals(questions, figures, totals)
    figures = _without_repeats(questions, figures if forwards else figures[::-1])
    earned = list(_earned(figures, min(days, default=timezone.localdate())))
    if not questions.any_open:
        last = min(max(days, default=date.max), timezone.localdate())
        counted = figures if forwards else figures[::-1]
        earned += [
            Earned(name, last, xp, "remainder", written_name=name)
            for name, xp in check_totals(questions, counted, totals, forwards)
        ]
    return _with_short_names(
        _summed(earned), in_a_list=found.xp in found.points and bool(found.by_row)
    )


def _for_each_character(
    reading: Reading, figures: list[Figure], party: Sequence[str]
) -> Iterator[Figure]:
    """A figure for "Everyone", or for "Bruma and Tico", becomes one for each of them."""
    names = {fold(each.name): each.name for each in reversed(figures)}
    groups = {key for key, name in names.items() if name == NOBODY or topic(name) in EVERYONE}
    known = {fold(name): name for name in party} | names
    lists = {key: parts for key in names if len(parts := AND.split(key)) > 1}
    lists = {key: parts for key, parts in lists.items() if known.keys() >= set(parts)}
    single = [name for key, name in reversed(names.items()) if key not in groups | lists.keys()]
    if groups and not single and not party:
        raise reading.missing("character")
    meanings: dict[str, Sequence[str]] = {}
    for figure in figures:
        key = fold(figure.name)
        if key not in meanings:
            choices = {"table": single, "party": party} if key in groups else {}
            choices |= {"each": [known[part] for part in lists[key]]} if key in lists else {}
            meanings[key] = _ask_who(reading.questions, figure, choices) if choices else ()
        if key in groups or key in lists:
            yield from (replace(figure, name=name) for name in meanings[key])
        else:
            yield figure


def _ask_who(
    questions: Questions, figure: Figure, choices: dict[str, Sequence[str]]
) -> Sequence[str]:
    options: dict[str, Text] = {
        key: Message("Each of {names}", names=tuple(names[:60]))
        for key, names in choices.items()
        if names
    }
    text = Message("Who gets the XP of “{cell}”?", cell=figure.name)
    if figure.name == NOBODY:
        text = Message("Who gets the XP of “{cell}”?", cell=figure.column.title)
    else:
        choices["one"], options["one"] = [figure.name], Message("One character of that name")
    key = f"everyone-{figure.row.address(figure.column)}"
    answer = questions.ask(key, text, options | {"skip": LEAVE_OUT}, figure.row, figure.column)
    return choices.get(answer, ())


def _without_sessions(reading: Reading, figures: list[Figure], are_totals: bool) -> list[Figure]:
    """One figure for each character is either all their XP, or one session's."""
    amounts = [each for each in figures if not each.is_adjustment]
    if are_totals or not amounts:
        return figures
    text = Message("The table has no dates or sessions. What is this XP?")
    options = {
        "totals": Message("Each character's total so far"),
        "session": Message("The awards of one session"),
    }
    answer = reading.questions.ask("meaning", text, options, None, amounts[0].column)
    if answer == "session":
        occasion = Occasion(reading.heading, amounts[0].column)
        reading.questions.answers.setdefault("dates", "today")
        for figure in amounts:
            figure.occasion = occasion
    return figures if answer else []


def _without_repeats(questions: Questions, figures: list[Figure]) -> list[Figure]:
    """A second figure for one session is asked about, unless a list gives it another reason."""
    kept: dict[int, Figure] = {}
    latest: dict[tuple[object, ...], int] = {}
    second_sessions: dict[tuple[Occasion, int], Occasion] = {}
    repeats = Counter[tuple[object, ...]]()
    for place, figure in enumerate(figures):
        occasion = figure.occasion
        if figure.is_adjustment or (occasion and not occasion.day):
            kept[place] = figure
            continue
        key = (fold(figure.name), *(_session_key(occasion) if occasion else ()))
        earlier = kept.get(latest.get(key, -1))
        if earlier and (earlier.note == figure.note or figure.column.role != "xp"):
            answer = _ask_about_repeat(questions, earlier, figure)
            if answer in ("", "earlier"):
                continue
            if answer == "later":
                del kept[latest[key]]
            elif answer == "both" and occasion:
                repeats[key] += 1
                copy = replace(occasion, nth=repeats[key])
                figure.occasion = second_sessions.setdefault((occasion, repeats[key]), copy)
        kept[place], latest[key] = figure, place
    return list(kept.values())


def _session_key(occasion: Occasion) -> tuple[object, ...]:
    return occasion.day, occasion.number, fold(occasion.title), occasion.nth


def _ask_about_repeat(questions: Questions, earlier: Figure, figure: Figure) -> str:
    options = {
        "earlier": Message("Keep the earlier {xp}", xp=earlier.xp),
        "later": Message("Keep this {xp}", xp=figure.xp),
        "sum": Message("Add them up"),
    }
    text = Message("{name} is listed twice. Which is right?", name=figure.name)
    if figure.occasion and (day := figure.occasion.day):
        text = Message("{name} has XP twice on {date}.", name=figure.name, date=day)
        options["both"] = Message("There were two sessions")
    key = f"twice-{figure.row.address(figure.column)}"
    return questions.ask(key, text, options, figure.row, figure.column)


def _earned(figures: list[Figure], first_day: date) -> Iterator[Earned]:
    """A bonus with no date of its own goes with the session before it."""
    sessions: dict[date, dict[tuple[object, ...], int]] = {}
    day = first_day
    for figure in figures:
        occasion = figure.occasion
        base = Earned(figure.name, day, figure.xp, note=figure.note, written_name=figure.name)
        if occasion and not occasion.day and (occasion.is_session or occasion.written):
            continue  # it waits for an answer, or was left out
        if occasion and occasion.day:
            day = occasion.day
        if figure.is_adjustment:
            kind: Kind = "adjustment" if occasion and occasion.day else "bonus"
            if figure.xp:
                yield replace(base, day=day, kind=kind, reason=figure.reason)
        elif occasion:
            that_day = sessions.setdefault(day, {})
            nth = that_day.setdefault(_session_key(occasion), len(that_day))
            yield replace(base, day=day, session=occasion.number, nth=nth, title=occasion.title)
        else:
            yield replace(base, kind="total")


def _summed(earned: list[Earned]) -> list[Earned]:
    """One award for each character and session, one bonus for each reason, and one total."""
    found: dict[object, Earned] = {}
    for place, each in enumerate(earned):
        what = (each.day, each.nth) if each.kind == "award" else each.reason
        key = place if each.kind == "adjustment" else (fold(each.character), each.kind, what)
        if earlier := found.get(key):
            note = "; ".join(dict.fromkeys(filter(None, (earlier.note, each.note))))
            each = replace(earlier, xp=earlier.xp + each.xp, note=note[:LONGEST_NOTE])
        found[key] = each
    return list(found.values())


def short_name(name: str) -> str:
    name = re.sub(r"(?i)^xp ?\((.+)\)$", r"\1", name)
    return XP_WORD.sub("", PLAYERS_NAME.sub("", name)) or name


def _with_short_names(earned: list[Earned], in_a_list: bool) -> list[Earned]:
    """ "Bruma (Ana)" heads Bruma's column, unless there is another Bruma."""
    short = {name: short_name(name) for name in {each.character for each in earned}}
    owners = Counter(each for _, each in {(fold(name), fold(short[name])) for name in short})
    changed = {name: new for name, new in short.items() if new != name and owners[fold(new)] == 1}
    if in_a_list or not changed:
        return earned
    return [replace(each, character=changed.get(each.character, each.character)) for each in earned]


def as_rows(reading: Reading) -> list[dict[str, Any]]:
    return [_as_json(each) for each in read_xp(reading)]


def _as_json(earned: Earned) -> dict[str, Any]:
    row = {"character": earned.character, "date": earned.day.isoformat(), "xp": earned.xp}
    session = {"award": earned.session, "total": "total"}.get(earned.kind, "adjustment")
    details = {"session": session, "title": earned.title, "note": earned.reason or earned.note}
    return row | {key: text for key, text in details.items() if text}
