"""A table as text: read as people paste it, from a list or a spreadsheet, and written back."""

import csv
import io
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.amounts import MOST_DICE, MOST_SIDES
from rules.gear import Equipment
from rules.library import Entry
from rules.messages import Message, Refusal, Text
from rules.random_tables.drawing import amounts_in
from rules.random_tables.entries import (
    D66,
    DICE,
    HEAVIEST,
    LINK,
    LONGEST_RESULT,
    MOST_LINKS,
    MOST_RESULTS,
    RandomTable,
    Result,
    numbers_on,
    span,
)
from rules.random_tables.layouts import NUMBER, RANGE, Rows, is_a_run, tidied
from rules.terms import fold

USUAL_SPANS = ((2, 12), (3, 18), (11, 66), (0, 9), (0, 99))
LONGEST_TEXT = 200_000
WEIGHTS = ("weight", "weights", "chance", "odds", "%", "peso", "pesos", "probabilidade")
ROLLS = ("roll", "range", "die", "dice", "#", "no", "rolagem", "faixa", "dado", "dados")
RESULTS = ("result", "results", "resultado", "resultados")

NUMBERED = re.compile(
    rf"{RANGE}(?:(?P<list>[.)](?![0-9]))|(?P<colon> ?:(?![0-9])| [-–—] )| )\s*(?P<text>\S.*)"
)
HEADING_DICE = re.compile(r"(?:roll |rolagem )?\(?([0-9]{0,2})d([0-9]{1,4}|%)\)?")
TITLE_DICE = re.compile(r"\b[0-9]{0,2}d(?:[0-9]{1,4}\b|%)", re.IGNORECASE)
BULLET = re.compile(r"[-*•–·]\s+")
RULE = re.compile(r"[\s|:-]*")  # under a Markdown table's heading, or an empty line
NAMED = re.compile(r"\[\[([^\[\]]+)\]\]|\[([^\[\]]+)\]")


class Line(NamedTuple):
    place: int
    text: str
    first: int | None = None
    last: int | None = None
    style: str = ""  # how its number was set apart: "column", "weight", "list" or "space"
    whole: str = ""  # with its number, in case that turns out to be part of the text


def read_table(pasted: str, known: Mapping[str, Entry]) -> tuple[str, list[Result]]:
    """The dice and the results. `known` has the entries that a result may name, by folded name."""
    rows = tidied(_rows(pasted))
    heading = _heading(rows[0][1]) if rows else None
    heading = _title(rows) if heading is None else heading
    rows = rows if heading is None else rows[1:]
    if not rows:
        raise Refusal(Message("Write or paste at least one result."))
    if len(rows) > MOST_RESULTS:
        raise Refusal(Message("A table holds at most {n} results.", n=MOST_RESULTS))
    lines = [_line(place, cells) for place, cells in rows]
    if lines[0].first == 100 == lines[0].last and lines[0].whole.startswith("00"):
        lines[0] = lines[0]._replace(first=0, last=0)  # at the top, 00 is nought
    dice, weighed = _weighed(lines, heading or "")
    return dice, [_result(line, weight, known) for line, weight in weighed]


def write_table(table: RandomTable, name: Callable[[str], str], weight: str = "Weight") -> str:
    """A table as the text that `read_table` takes.

    `name` gives an entry's name, and `weight` is the heading.
    """

    def text(result: Result) -> str:
        return LINK.sub(lambda link: f"[[{name(result.entries[int(link[1])])}]]", result.text)

    if table.dice:
        ranges = (f"{span(first, last)}: {text(each)}" for first, last, each in table.ranges())
        return "\n".join((table.dice, *ranges))
    plain = [text(each) for each in table.results]
    as_a_list = [(place, [each]) for place, each in enumerate(plain, 1)]
    if (
        table.total_weight == len(plain)
        and _rows("\n".join(plain)) == as_a_list
        and all(each[0].isalpha() or each[0] == "[" for each in plain)
        and not (plain and _heading(plain[:1]) is not None)
    ):
        return "\n".join(plain)
    return "\n".join((weight, *(f"{each.weight}: {text(each)}" for each in table.results)))


def _fault(line: Line, reason: Text) -> Refusal:
    return Refusal(Message("Line {n}: {reason}", n=line.place, reason=reason))


# From text to cells


def _rows(pasted: str) -> Rows:
    """Each row that is not empty, after the number of its line."""
    lines = pasted.replace("\ufeff", "").splitlines()
    filled = [line.strip() for line in lines if not RULE.fullmatch(line)]
    delimiter = next((each for each in "\t|;," if _has_columns(filled, each)), "")
    rows = [(place, [line]) for place, line in enumerate(lines, 1)]
    if delimiter:
        try:  # strictly, so that a stray quotation mark swallows no lines
            reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=delimiter, strict=True)
            rows = [(reader.line_num, cells) for cells in reader]
        except csv.Error:
            rows = [(place, line.split(delimiter)) for place, line in enumerate(lines, 1)]
    if delimiter in (",", ";"):  # a result's own commas, where nobody quoted them
        rows = [(place, _rejoined(cells, delimiter)) for place, cells in rows]
    tidy = ((n, [" ".join(cell.split()) for cell in cells if cell.strip()]) for n, cells in rows)
    return [(place, cells) for place, cells in tidy if not RULE.fullmatch("".join(cells))]


def _rejoined(cells: list[str], delimiter: str) -> list[str]:
    """Rejoin cells that were split at a comma in prose, which has a space after it."""
    whole: list[str] = []
    for cell in cells:
        after_text = whole and not NUMBER.fullmatch(whole[-1].strip())
        if after_text and cell.startswith(" ") and not NUMBER.fullmatch(cell.strip()):
            whole[-1] += delimiter + cell
        else:
            whole.append(cell)
    return whole


def _has_columns(lines: Sequence[str], delimiter: str) -> bool:
    """A comma is a spreadsheet's only if it sets a number apart on every line but a heading."""
    if delimiter == "\t":
        return any("\t" in line for line in lines)
    split = [line.strip(delimiter).split(delimiter) for line in lines[1:] or lines]
    return all(delimiter in line for line in lines) and all(
        len(cells) > 1
        and any(NUMBER.fullmatch(cell.strip(' "')) for cell in (cells[0], cells[-1]))
        and not re.match(r"[0-9]{1,3},[0-9]{3}\b|[0-9–]+: ", delimiter.join(cells))
        for cells in split
    )


def _heading(cells: Sequence[str]) -> str | None:
    """What a first row says of the numbers: dice, "weight", "roll" or nothing. Else None."""
    words = [fold(cell).strip(":.*") for cell in cells]
    if any(NUMBER.fullmatch(word) for word in words):
        return None
    if len(words) == 1 and words[0].endswith(RESULTS):
        words = words[0].rsplit(maxsplit=1)
    if found := HEADING_DICE.fullmatch(words[0]):
        count, sides = int(found[1] or 1), int(found[2].replace("%", "100"))
        dice = f"{count if count != 1 else ''}d{sides}"
        if not re.fullmatch(DICE, dice) or count > MOST_DICE or sides > MOST_SIDES:
            raise Refusal(Message("A table cannot be rolled with {dice}.", dice=cells[0]))
        return dice
    if any(word in WEIGHTS for word in words):
        return "weight"
    return "roll" if words[0] in ROLLS else "" if words[0] in RESULTS else None


def _title(rows: Rows) -> str | None:
    """The same for any words that stand over numbered rows, such as “Weather (d6)”."""
    lines = [_line(place, cells) for place, cells in rows[: MOST_RESULTS + 1]]
    if len(lines) < 3 or lines[0].first is not None or any(e.first is None for e in lines[1:]):
        return None
    if len(rows[0][1]) == 1 and not _follow_on(lines[1:]):
        return None
    dice = TITLE_DICE.search(lines[0].whole)
    return _heading([dice[0]]) if dice else ""


def _follow_on(lines: Sequence[Line]) -> bool:
    """Whether their numbers are a table's, as those of “2 goblins” and “3 wolves” are not."""
    is_plain = all(line.style == "space" and line.first == line.last for line in lines)
    in_turn = is_a_run([f"{line.first}-{line.last}" for line in lines])
    return len(lines) > 1 and in_turn and (lines[0].first == 1 or not is_plain)


def _line(place: int, cells: Sequence[str]) -> Line:
    whole = " · ".join(cells)
    if len(cells) == 1:
        whole = BULLET.sub("", whole, count=1) if BULLET.match(whole) else whole
        if not (found := NUMBERED.fullmatch(whole)):
            return Line(place, whole, whole=whole)
        text = found["text"]
        style = "list" if found["list"] else "column" if found["colon"] else "space"
    elif found := NUMBER.fullmatch(cells[0].rstrip(".):")):
        text, style = " · ".join(cells[1:]), "column"
    elif found := NUMBER.fullmatch(cells[-1]):
        text, style = " · ".join(cells[:-1]), "column" if found["last"] else "weight"
    else:
        return Line(place, whole, whole=whole)
    first, last = int(found["first"]), found["last"]
    if last in ("00", "000") or (not last and found["first"] == "00"):
        hundred = 10 ** len(last or "00")  # percentile dice read 00 as 100
        first, last = first if last else hundred, str(hundred)
    style = "weight" if found["mark"] and not last else style
    return Line(place, text, first, int(last) if last else first, style, whole)


# From numbers to weights

Weighed = list[tuple[Line, int]]


def _weighed(lines: list[Line], heading: str) -> tuple[str, Weighed]:
    numbered = [line for line in lines if line.first is not None]
    styles = {line.style for line in numbered}
    if not numbered:
        dice = heading if "d" in heading else ""
        if dice and len(numbers_on(dice)) != len(lines):
            reason = Message("it needs a number or a range, since {dice} is rolled.", dice=dice)
            raise _fault(lines[0], reason)
        return dice, [(line, 1) for line in lines]
    if heading == "weight" or (styles == {"weight"} and not heading):
        return "", _by_weight(lines)
    if heading:
        return _by_range(lines, "" if heading == "roll" else heading)
    has_ranges = any(line.first != line.last for line in numbered)
    if has_ranges and len(numbered) * 2 > len(lines) > len(numbered) and _follow_on(numbered):
        return _by_range(lines, "")  # which names the line that has lost its range
    if styles <= {"space"} or len(numbered) * 2 <= len(lines):  # "2 goblins", or "1–3 Rain"?
        follows = len(numbered) == len(lines) and all(
            (above.last or 0) + 1 == below.first for above, below in pairwise(lines)
        )
        mostly_ranges = has_ranges and len(numbered) == len(lines) and lines[0].first == 1
        if len(lines) > 1 and ((follows and lines[0].first == 1) or mostly_ranges):
            return _by_range(lines, "")
        if len(numbered) == len(lines) and (lines[0].first, lines[-1].last) in USUAL_SPANS:
            return _by_range(lines, "")
        return "", [(line._replace(text=line.whole), 1) for line in lines]
    firsts = [line.first or 0 for line in numbered]
    rising = len(firsts) > 1 and all(above < below for above, below in pairwise(firsts))
    if has_ranges or (rising and len(numbered) == len(lines)):
        return _by_range(lines, "")
    return "", [(line, 1) for line in lines] if "list" in styles else _by_weight(lines)


def _by_weight(lines: Sequence[Line]) -> Weighed:
    weighed = []
    for line in lines:
        if line.first is None or (line.style == "space" and line.first != line.last):
            weighed.append((line._replace(text=line.whole), 1))
        elif line.first != line.last or not 1 <= line.first <= HEAVIEST:
            raise _fault(line, Message("a weight is a whole number from 1 to {n}.", n=HEAVIEST))
        else:
            weighed.append((line, line.first))
    return weighed


def _by_range(lines: Sequence[Line], dice: str) -> tuple[str, Weighed]:
    ranges = []
    for line in lines:
        if line.first is None or line.last is None:
            raise _fault(line, Message("it needs a number or a range, as the others have."))
        if line.last < line.first:
            raise _fault(line, Message("a range goes from its lowest number to its highest."))
        ranges.append((line.first, line.last, line))
    ranges.sort(key=lambda each: each[0])
    lowest, highest = ranges[0][0], max(last for _, last, _ in ranges)
    if lowest == 0 and (not dice or highest + 1 == len(numbers_on(dice))):  # a d10 marked 0 to 9
        ranges = [(first + 1, last + 1, line) for first, last, line in ranges]
        lowest, highest = 1, highest + 1
    dice = dice or _dice_for(lowest, highest, [first for first, _, _ in ranges])
    numbers = numbers_on(dice) if dice else range(lowest, highest + 1)
    weighed, place = [], 0
    for first, last, line in ranges:
        if first not in numbers or last not in numbers:
            stray = last if first in numbers else first
            raise _fault(line, Message("{dice} cannot give {n}.", dice=dice, n=stray))
        if numbers.index(first) < place:
            raise _fault(line, Message("another line has {n} too.", n=first))
        if numbers.index(first) > place:
            raise _gap(numbers[place])
        weighed.append((line, numbers.index(last) + 1 - place))
        place = numbers.index(last) + 1
    if place < len(numbers):
        raise _gap(numbers[place])
    if heavy := next((line for line, weight in weighed if weight > HEAVIEST), None):
        raise _fault(heavy, Message("a range holds at most {n} numbers.", n=HEAVIEST))
    return dice, weighed


def _gap(number: int) -> Refusal:
    return Refusal(
        Message(
            "No line has {n}. If the numbers are weights, put “Weight” on the first line.", n=number
        )
    )


def _dice_for(lowest: int, highest: int, firsts: Sequence[int]) -> str:
    """The dice that give just these numbers, if any do."""
    if (lowest, highest) == (11, 66) and set(firsts) <= set(numbers_on(D66)):
        return D66
    if lowest <= 1:
        return f"d{highest}" if highest <= MOST_SIDES and f"d{highest}" != D66 else ""
    sides = highest // lowest
    return f"{lowest}d{sides}" if lowest <= 4 and highest % lowest == 0 and 4 <= sides <= 20 else ""


# From words to a result


def _result(line: Line, weight: int, known: Mapping[str, Entry]) -> Result:
    keys: list[str] = []

    def link(entry: Entry) -> str:
        if entry.key not in keys:
            keys.append(entry.key)
        return f"[[{keys.index(entry.key)}]]"

    def resolved(named: re.Match[str]) -> str:
        words = (named[1] or named[2]).strip()
        if entry := known.get(fold(words)):
            return link(entry)
        if re.fullmatch(r"[0-9]*[dD][0-9]+[-−+*×x dD0-9]*", words):
            return words
        if named[1]:
            raise _fault(line, Message("no table or item is called “{name}”.", name=words[:80]))
        return named[0]

    whole = known.get(fold(line.text))
    text = link(whole) if isinstance(whole, Equipment) else NAMED.sub(resolved, line.text)
    if len(text) > LONGEST_RESULT:
        raise _fault(line, Message("a result has at most {n} characters.", n=LONGEST_RESULT))
    if len(keys) > MOST_LINKS:
        raise _fault(line, Message("a result names at most {n} entries.", n=MOST_LINKS))
    try:
        amounts_in(text)
    except Refusal as refusal:
        raise _fault(line, refusal.message) from None
    return Result(text=text, weight=weight, entries=tuple(keys))
