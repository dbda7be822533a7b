"""Checking a stored `rules.messages.Message`, which history will show without a second look."""

import re
from datetime import date, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from campaigns.journal.events import sentence_of
from rules.messages import PLACEHOLDER, to_json

LONGEST = 200_000  # once its placeholders are filled, for each may be used many times over
DECIMAL = re.compile(r"-?\d{1,20}(\.\d{1,30})?(E[+-]\d)?", re.ASCII)


def _length(stored: Any) -> int:
    match stored:
        case str() | int() | None:
            return len(str(stored))
        case list():
            return sum(_length(each) + 2 for each in stored)
        case {"decimal": str(number)} if len(stored) == 1 and DECIMAL.fullmatch(number):
            return len(number)
        case {"date": str(day)} if len(stored) == 1:
            return len(str(date.fromisoformat(day)))
        case {"moment": str(moment)} if len(stored) == 1:
            # Every zone must be able to show it.
            if 1970 <= (read := datetime.fromisoformat(moment)).year < 9999 and read.tzinfo:
                return len(moment)
        case {"text": str(text), "values": dict(values)} if len(stored) == 2:
            return _filled(text, values)
        case {"text": str(one), "plural": str(many), "values": {"n": int()}} if len(stored) == 3:
            return _filled(one + many, stored["values"])
    raise ValueError("not a sentence")


def _filled(text: str, values: dict[str, Any]) -> int:
    lengths = {name: _length(value) for name, value in values.items()}
    return len(text) + sum(lengths.get(name, 0) for name in PLACEHOLDER.findall(text))


def _sayable(stored: Any) -> Any:
    if _length(stored) > LONGEST:
        raise ValueError("too long a sentence")
    return stored


def check_event(kind: str, data: dict[str, Any]) -> None:
    _sayable(list(data.values()))
    _sayable(to_json(sentence_of(kind, data)))


Sentence = Annotated[
    str | dict[str, Any],
    AfterValidator(_sayable),
    Field(
        description='Plain text, or {"text", "values"}: English wording whose {placeholders} are'
        ' filled by text, whole numbers, lists, {"decimal"}, {"date"}, {"moment"} or further'
        ' sentences. With "plural", the value "n" chooses the wording.'
    ),
]
