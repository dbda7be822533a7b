"""What the shared table needs to know of a stored roll, whose record is its game's own."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.messages import Text
from rules.table.opposed import Rank


class Reading(NamedTuple):
    """While a roll is only called for, the first two are enough."""

    tested: Text  # "Body test"
    title: Text  # "Body test (swimming) against 43"
    dice: Sequence[tuple[int, int]] = ()  # each face, with its die's sides
    verdict: Text = ""
    outcome: str = ""  # "success", "tie" or "failure"; nothing if there was nothing to beat
    working: Text = ""
    rank: Rank = ()
    first_wins_ties: bool | None = None  # in an opposed test; None leaves a tie to the referee
