"""Characters to start from, which bend to a campaign's house rules and library."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from rules.library import E, Entry, Library
from rules.messages import Message
from rules.sheets import BaseSheet, Pick

T = TypeVar("T", bound=BaseSheet[Any, Any, Any])


@dataclass(frozen=True, kw_only=True, eq=False)
class ReadyMade:
    key: str
    name: str
    concept: Message  # names no species, since the library may lack the one that it prefers

    def fit(self, sheet: Any) -> Any:
        """The nearest build that this draft can finish with, or None if there is none."""
        raise NotImplementedError


def preferring(keys: Iterable[str], kind: type[E], library: Library) -> list[E]:
    """All that is on offer of a kind, with these first."""
    offered = {entry.key: entry for entry in library.offered(kind)}
    return [offered[key] for key in dict.fromkeys([*keys, *offered]) if key in offered]


def share_out(
    points: int, ideal: Mapping[str, int], least: Mapping[str, int], most: Mapping[str, int]
) -> dict[str, int]:
    """Scores that add up to `points` if they can, and are near the ideal in proportion."""
    scores = {key: least[key] for key in ideal}
    for _ in range(points - sum(scores.values())):
        if not (room := [key for key in ideal if scores[key] < most[key]]):
            break
        scores[max(room, key=lambda key: ideal[key] / (scores[key] + 1))] += 1
    return scores


def with_picks(sheet: T, wishes: Iterable[Pick], tried: Callable[[Any], T], most: int = 10) -> T:
    """The sheet with up to `most` of these picks, if they break no rule and need no referee."""
    limit = len(sheet.build.picks) + most
    for pick in wishes:
        if len(sheet.build.picks) >= limit:
            break
        entry = sheet.library.get(pick.entry)
        if entry and _is_open(entry):
            richer = tried(sheet.build.replace(picks=(*sheet.build.picks, pick)))
            if not richer.problems and not any(held.waiting for held in richer.holdings):
                sheet = richer
    return sheet


def _is_open(entry: Entry) -> bool:
    offered = entry.status == "active" and not entry.hidden
    return offered and entry.role == "picked" and not entry.held_by_everyone
