"""The kinds of value that a file's records share."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AwareDatetime, Field, StringConstraints

from campaigns.sessions.models import LONGEST_RECAP

Id = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{16}$")]
# An emblem or a colour that this version lacks is kept, and shown as the default.
Colour = Annotated[str, StringConstraints(pattern=r"^[a-z]{0,10}$")]
Moment = Annotated[
    AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC), le=datetime(2200, 1, 1, tzinfo=UTC))
]

MOST_SEATS = 10_000
Seats = Annotated[tuple[Id, ...], Field(max_length=MOST_SEATS)]


def with_mentions(typed: int) -> StringConstraints:
    """A stored mention, or the title that takes its place, may be longer than what was typed."""
    return StringConstraints(max_length=typed + 10_000)


Story = Annotated[str, with_mentions(LONGEST_RECAP)]
