"""How a roll or a move came out, for the tray and the log."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from campaigns.core.emblems import EMBLEMS
from campaigns.core.faces import COLOURS, FOE_COLOUR, Face
from campaigns.journal.selectors import Line
from campaigns.table.prompts import Button
from characters.models import Character
from rules.messages import Message, Text, from_json

TONES = {"success": "good", "failure": "bad"}
VERDICTS = {"success": Message("Success"), "failure": Message("Failure"), "tie": Message("Tie")}
MOST_DICE_SHOWN = 20
LATEST_LINES = 5

# Each with the value that is its number, and that number's colour.
WEIGHTY = {
    **dict.fromkeys(("roll.hit", "roll.grabbed", "play.countered"), ("damage", "hot")),
    "play.hurt": ("n", "bad"),
    **dict.fromkeys(("play.healed", "play.healed_and_woke"), ("n", "good")),
    **dict.fromkeys(("roll.fainted", "play.ruled_fainted", "roll.dying"), ("", "")),
    **dict.fromkeys(("play.standing_set", "play.fight_began", "play.fight_ended"), ("", "")),
}
SLIGHT = (
    *("play.passed", "play.stopped_attacking", "play.readied", "play.turn_ended", "play.cut_in"),
    *("play.moved_up", "play.moved_earlier", "play.moved_later", "play.npc_changed"),
    *("play.cannot_act", "play.call_withdrawn"),
)


class Die(NamedTuple):
    face: int
    sides: int


class Entry(NamedTuple):
    """A line of the log."""

    line: Line
    face: Face | None
    weight: str  # "weighty", "slight" or "plain"
    number: int | None
    tone: str
    dice: list[Die]


class Help(NamedTuple):
    emblem: str
    title: Text
    text: Text


class Result(NamedTuple):
    id: str  # a new one makes the dice fall
    eyebrow: Text
    title: Text
    dice: Sequence[Die] = ()
    is_pair: bool = False  # read as tens and units
    verdict: Text = ""
    tone: str = ""
    working: Text = ""
    meaning: Text = ""
    helps: Sequence[Help] = ()
    entries: Sequence[Entry] = ()
    buttons: Sequence[Button] = ()
    secret: bool = False
    group: str = ""  # the id of the one that it was rolled in


def entries_of(lines: Iterable[Line], characters: dict[str, Character]) -> list[Entry]:
    """An event may have come from a file, so nothing in its data is taken on trust."""
    entries, face_of = [], cache(lambda who: characters[who].face if who in characters else None)
    for line in lines:
        name, tone = WEIGHTY.get(line.kind, ("", ""))
        weight = "weighty" if line.kind in WEIGHTY else "slight" if line.kind in SLIGHT else "plain"
        number = line.data.get(name)
        entries.append(
            Entry(
                line,
                _face(line, face_of),
                "slight" if line.is_reversal else weight,
                number if isinstance(number, int) else None,
                tone,
                _dice(line.data.get("dice")),
            )
        )
    return entries


def _face(line: Line, face_of: Callable[[str], Face | None]) -> Face | None:
    match line.data.get("face"):
        case [str(emblem), str(colour), "friend" | "foe" as shape]:
            known = emblem in EMBLEMS and colour in (*COLOURS, FOE_COLOUR)
            return Face(emblem, colour, shape) if known else None
    return face_of(str(line.data.get("by", line.subject)))


def _dice(stored: Any) -> list[Die]:
    dice = []
    for each in stored[:MOST_DICE_SHOWN] if isinstance(stored, list) else ():
        match each:
            case [int(face), int(sides)] if 1 <= face <= sides:
                dice.append(Die(face, sides))
    return dice


def by_round(entries: Iterable[Entry]) -> list[tuple[int | None, list[Entry]]]:
    """Newest first. An undo belongs to the round of the line above it."""
    rounds: list[tuple[int | None, Entry]] = []
    for entry in entries:
        stored = entry.line.data.get("in_round")
        number = stored if isinstance(stored, int) else None
        rounds.append((rounds[-1][0] if rounds and entry.line.is_reversal else number, entry))
    shown = (each for each in rounds if each[1].line.kind != "play.round_began")
    return [(n, [entry for _, entry in group]) for n, group in groupby(shown, lambda e: e[0])]


def latest_moves(entries: Iterable[Entry]) -> list[Entry]:
    """The newest move first, and each in the order in which it happened."""
    moves = groupby(entries, lambda entry: entry.line.action)
    return [entry for _, move in moves for entry in reversed(list(move))][:LATEST_LINES]


def result_of_move(entries: Sequence[Entry], *, reads_pairs: bool) -> Result:
    """Its lines, oldest first, under the first dice that were thrown in it."""
    first = entries[0].line
    result = Result(f"move-{first.action}", first.who, first.message, entries=entries)
    rolled = next((each for each in entries if each.dice), None)
    if rolled is None or first.undone:
        return result
    outcome = str(rolled.line.data.get("outcome"))
    return result._replace(
        dice=rolled.dice,
        is_pair=reads_pairs and outcome in VERDICTS,
        verdict=from_json(rolled.line.data.get("verdict")) or VERDICTS.get(outcome, ""),
        tone=TONES.get(outcome, ""),
    )
