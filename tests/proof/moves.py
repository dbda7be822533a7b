from typing import NamedTuple

from tests.cast import Person


class Move(NamedTuple):
    """One form that a client of the crowd sends."""

    kind: str
    by: Person
    address: str
    form: dict
    about: str = ""
    refusal: str = ""  # the words with which it may be refused, other than as stale

    @property
    def is_journalled(self):
        return self.kind not in ("word", "whisper")

    @property
    def reaches_the_referee(self):
        return self.kind != "whisper"
