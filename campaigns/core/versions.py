"""A form that replaces values says which version it saw, so a stale tab overwrites nothing."""

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import Any

from rules.field_specs import Difference
from rules.messages import Message, Refusal


class Conflict(Refusal):
    """A form was sent from a stale page.

    Each difference is between what is saved now and what the form has.
    """

    def __init__(self, version: str, differences: Sequence[Difference]) -> None:
        super().__init__(Message("This was changed elsewhere since you opened it."))
        self.version = version
        self.differences = [each for each in differences if each[1] != each[2]]


def version_of(stored: Any) -> str:
    """A digest of the values themselves, so no write can forget to raise a counter."""
    text = json.dumps(stored, sort_keys=True, default=str)
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def check_version(
    seen: str, stored: Any, new: Any, compare: Callable[[], Sequence[Difference]]
) -> None:
    """Raise a Conflict if `new` would replace stored values that its form never saw."""
    current = version_of(stored)
    if seen != current and version_of(new) != current:
        raise Conflict(current, compare())
