"""`Record`, the frozen and validated base of all stored game data, and its field types."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, Literal, Protocol, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
)

from rules.messages import Message, Text

NO_NUL = r"^[^\x00]*$"
MAX_SCORE = 9999


def _plain(number: Decimal) -> Decimal:
    """0E-999999999 is within every bound, and would be written out in a billion digits."""
    return number or Decimal(0)


Key = Annotated[str, StringConstraints(max_length=60, pattern=r"^[a-z0-9_.-]*$")]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=80, pattern=NO_NUL)]
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300, pattern=NO_NUL)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=5000, pattern=NO_NUL)]
Score = Annotated[int, Field(ge=0, le=MAX_SCORE)]
Amount = Annotated[int, Field(ge=-MAX_SCORE, le=MAX_SCORE)]
Money = Annotated[Decimal, Field(ge=0, le=1_000_000_000, decimal_places=2), AfterValidator(_plain)]
Weight = Annotated[Decimal, Field(ge=0, le=1_000_000, decimal_places=3), AfterValidator(_plain)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def replace(self, **changes: Any) -> Self:
        """A copy with these changes, checked against the record's bounds."""
        fields = {name: getattr(self, name) for name in self.__pydantic_fields__}
        return self.model_validate(fields | changes)

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


def fault_in(error: ValidationError) -> tuple[str, Message]:
    """Where a record's first fault is, and what it is, in words that can be translated."""
    first = error.errors()[0]
    match first["type"], first.get("ctx", {}):
        case "missing", _:
            why = Message("it is missing")
        case "extra_forbidden", _:
            why = Message("nothing by that name belongs here")
        case _, {"le": most}:
            why = Message("it can be at most {n}", n=most)
        case _, {"ge": least}:
            why = Message("it must be at least {n}", n=least)
        case _, {"max_length": most}:
            why = Message("its length can be at most {n}", n=most)
        case _, {"min_length": least}:
            why = Message("its length must be at least {n}", n=least)
        case _:
            why = Message("that value is not allowed here")
    return ".".join(map(str, first["loc"])), why


@dataclass(frozen=True, eq=False)
class Ask:
    """How a form asks for a record's field. Fields without one are never shown in a form.

    `options` is a closed list: given here, or named and filled in by the system (see
    `System.options`). `entries` lists the library's entries of a kind that characters pick or
    suffer. `suggest` offers words while allowing any other.
    """

    label: Message
    help: Message | None = None
    options: Mapping[str, Message] | str | None = None
    entries: Literal["picked", "condition"] | None = None
    suggest: Mapping[str, Message] | None = None


class Names(Protocol):
    """What a requirement or effect needs to describe itself."""

    def name(self, entry: str) -> Text: ...

    def label(self, value: str) -> Text: ...
