"""Drawing from a table: its dice, the dice inside its result, and the tables that this names."""

import re
from collections import Counter
from dataclasses import dataclass, field

from rules.amounts import Amount, Throw, work_out
from rules.gear import Equipment
from rules.library import UNREVEALED, Library
from rules.messages import Message, Refusal, Text
from rules.random_tables.entries import D66, RandomTable, Result, count_and_sides, joined
from rules.records import Scope
from rules.vocabulary import read_amount

DEEPEST = 5  # tables within tables, counting the first
MOST_DRAWS = 100  # in all, for one draw

_DICE = r"[0-9]*[dD][0-9]+"
_AMOUNT = rf"{_DICE}(?: ?[-−+*×x] ?(?:{_DICE}|[0-9]+)(?![.,][0-9]))*"
# Quoted words stay as they are, so that a sword can be said to deal "1d8".
PART = re.compile(
    r'"[^"\[]*"|“[^”\[]*”'
    rf"|(?:(?<![\w.,])(?P<many>{_AMOUNT}|[0-9]{{1,4}})(?P<times> ?[×x] ?| ))?"
    r"\[\[(?P<link>[0-9])\]\]"
    rf"|(?<!\w)(?P<dice>{_AMOUNT})(?![0-9])(?![^\W\d_]{{3}})"
)


@dataclass
class Draw:
    number: int = 0
    dice: list[tuple[int, int]] = field(default_factory=list)  # the first table's faces and sides
    text: Text = ""
    items: Counter[str] = field(default_factory=Counter)  # gear, by key
    hidden: bool = False  # it reached a hidden table or item


def amounts_in(text: str) -> list[Amount]:
    """The amounts that a draw would roll. A Refusal says why one cannot be."""
    typed = (part["dice"] or part["many"] for part in PART.finditer(text))
    return [read_amount(each, None, Scope.DICE) for each in typed if each]


def draw(table: RandomTable, library: Library, throw: Throw) -> Draw:
    if not table.results:
        raise Refusal(Message("{name} has no results yet.", name=table.title))
    drawing = _Drawing(library, throw)
    drawing.drawn.text = drawing.from_table(table, 1)
    return drawing.drawn


class _Drawing:
    def __init__(self, library: Library, throw: Throw) -> None:
        self.library, self.throw = library, throw
        self.drawn = Draw()
        self.draws_left = MOST_DRAWS

    def from_table(self, table: RandomTable, depth: int) -> Text:
        if depth > DEEPEST or not self.draws_left or not table.results:
            return Message("{name} (not drawn)", name=table.title)
        self.draws_left -= 1
        self.drawn.hidden |= table.hidden
        count, sides = count_and_sides(table.dice) if table.dice else (1, table.total_weight)
        faces = self.throw(count, sides)
        number = faces[0] * 10 + faces[1] if table.dice == D66 else sum(faces)
        if depth == 1:
            self.drawn.number, self.drawn.dice = number, [(face, sides) for face in faces]
        result = next(result for _, last, result in table.ranges() if number <= last)
        return self.worded(result, depth)

    def worded(self, result: Result, depth: int) -> Text:
        pieces: list[Text] = []
        end = 0
        for part in PART.finditer(result.text):
            pieces.append(result.text[end : part.start()])
            end = part.end()
            if part["link"]:
                pieces += self.linked(result.entries[int(part["link"])], part, depth)
            else:
                pieces.append(str(self.roll(part["dice"])) if part["dice"] else part[0])
        return joined([*pieces, result.text[end:]])

    def linked(self, key: str, part: re.Match[str], depth: int) -> list[Text]:
        """An item takes the number before it as its quantity, and `3 × [[Gems]]` draws thrice."""
        entry = self.library.get(key)
        many = self.roll(part["many"]) if part["many"] else 1
        before = f"{many}{part['times']}" if part["many"] else ""
        if entry is None or not entry.approved:
            return [before, UNREVEALED]
        self.drawn.hidden |= entry.hidden
        if isinstance(entry, Equipment) and many > 0:
            self.drawn.items[key] += many
        if not isinstance(entry, RandomTable):
            return [before, entry.title]
        if not (part["times"] or "").strip():
            return [before, self.from_table(entry, depth + 1)]
        draws: list[Text] = []
        for _ in range(many):
            is_last = depth >= DEEPEST or not self.draws_left or not entry.results
            draws += [", " if draws else "", self.from_table(entry, depth + 1)]
            if is_last:
                break
        return draws or ["—"]

    def roll(self, typed: str) -> int:
        return work_out(read_amount(typed, None, Scope.DICE), lambda _: None, self.throw).total
