"""Joining two people's edits of one text, line by line."""

from difflib import SequenceMatcher
from typing import NamedTuple

MOST_LINES = 3000  # that differ: comparing more would hold the campaign's lock for too long


class Edit(NamedTuple):
    """The lines of the original from `start` up to `end` became `lines`."""

    start: int
    end: int
    lines: tuple[str, ...]


def merged(original: str, theirs: str, mine: str) -> str | None:
    """Both edits, or `None` if they change one line differently. Additions never clash."""
    lines = original.split("\n")
    sides = [_edits(lines, text.split("\n")) for text in (theirs, mine)]
    if sides[0] is None or sides[1] is None:
        return None
    edits = sorted(dict.fromkeys(sides[0] + sides[1]), key=lambda edit: (edit.start, edit.end))
    result: list[str] = []
    reached = 0
    for edit in edits:
        if edit.start < reached:
            return None
        result += [*lines[reached : edit.start], *edit.lines]
        reached = edit.end
    return "\n".join(result + lines[reached:])


def _edits(old: list[str], new: list[str]) -> list[Edit] | None:
    shorter, head, tail = min(len(old), len(new)), 0, 0
    while head < shorter and old[head] == new[head]:
        head += 1
    while tail < shorter - head and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) + len(new) > MOST_LINES:
        return None
    changes = SequenceMatcher(None, old, new).get_opcodes()
    return [
        Edit(head + start, head + end, tuple(new[first:last]))
        for kind, start, end, first, last in changes
        if kind != "equal"
    ]
