"""The geometry of the ledger's chart, as percentages, so that it fits any width."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from rules.messages import Text

MOST_LINES = 8
MOST_GRID_LINES = 6
MOST_LABELS = 8


class Curve(NamedTuple):
    name: Text
    colour: str
    points: str
    total: int


class Chart(NamedTuple):
    lines: list[Curve]
    across: list[tuple[Text, float]]  # each label, and how far from the left
    up: list[tuple[int, float]]  # each grid line's XP, and how far from the top


def draw(labels: Sequence[Text], series: Sequence[tuple[Text, str, list[int]]]) -> Chart:
    """Each series is a name, a colour, and the total at each label."""
    least = min(min(totals) for *_, totals in series)
    most = max(max(totals) for *_, totals in series)
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step: int = next(each for each in steps if most // each - least // each < MOST_GRID_LINES - 1)
    bottom = least // step * step
    top = max(bottom + step, -(-most // step) * step)

    def x(position: int) -> float:
        return round(100 * position / (len(labels) - 1), 1)

    def y(xp: int) -> float:
        return round(100 * (top - xp) / (top - bottom), 1)

    lines = [
        Curve(name, colour, " ".join(f"{x(i)},{y(xp)}" for i, xp in enumerate(totals)), totals[-1])
        for name, colour, totals in series
    ]
    stride = len(labels) // MOST_LABELS + 1
    across = [(labels[i], x(i)) for i in range(len(labels) - 1, 0, -stride)]
    return Chart(lines, across, [(xp, y(xp)) for xp in range(bottom, top + 1, step)])
