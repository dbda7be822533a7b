"""`Record`, the frozen and validated base of all stored game data, and its field types."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import Flag, auto
from functools import cache
from typing import Annotated, Any, ClassVar, Protocol, Self, TypeVar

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
MAX_TOTAL = 1_000_000_000  # whatever is worked out stops here, on either side of 0

# The keys of the books' own values, which each game adds. Any other key is an entry's.
BOOK_KEYS: set[str] = set()

T = TypeVar("T")


def _plain(number: Decimal) -> Decimal:
    """0E-999999999 is within every bound, and would be written out in a billion digits."""
    return number or Decimal(0)


Key = Annotated[str, StringConstraints(max_length=60, pattern=r"^[a-z0-9_.-]*$")]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=80, pattern=NO_NUL)]
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300, pattern=NO_NUL)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=5000, pattern=NO_NUL)]
Score = Annotated[int, Field(ge=0, le=MAX_SCORE)]
Signed = Annotated[int, Field(ge=-MAX_SCORE, le=MAX_SCORE)]
Emblem = Annotated[str, StringConstraints(max_length=64, pattern=r"^[a-z0-9-]*$")]
Money = Annotated[Decimal, Field(ge=0, le=1_000_000_000, decimal_places=2), AfterValidator(_plain)]
Weight = Annotated[Decimal, Field(ge=0, le=1_000_000, decimal_places=3), AfterValidator(_plain)]


def unwritten(default: T) -> T:
    """A default that is left out of the JSON, so that older documents need no upgrade step."""
    return Field(default=default, exclude_if=lambda value: bool(value == default))


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def replace(self, **changes: Any) -> Self:
        """A copy with these changes, checked against the record's bounds."""
        held = vars(self)  # which may also have cached properties
        fields = {name: held[name] for name in self.__pydantic_fields__}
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


class Scope(Flag):
    """What an amount may hold besides whole numbers and its bearer's own values."""

    STANDING = 0
    DICE = auto()
    SHARES = auto()  # ½ and 150%
    MARGIN = auto()
    DEALT = auto()
    TARGET = auto()
    CASTER = auto()


@dataclass(frozen=True, eq=False)
class Ask:
    """How a form asks for a record's field. Fields without one are never shown in a form.

    `options` is a closed list: given here, or named and filled in by the system and the library
    (see `System.options` and `Entry.lists`). `entries` names a list of entries alone. `suggest`
    offers words while allowing any other. `amount` marks an amount; on a field that holds rows,
    it widens the scope of the amounts in them.
    """

    label: Message
    help: Message | None = None
    options: Mapping[str, Message] | str | None = None
    entries: str | None = None
    suggest: Mapping[str, Message] | None = None
    amount: Scope | None = None
    blank: Message | None = None  # what an empty answer means

    @property
    def list_name(self) -> str | None:
        return self.options if isinstance(self.options, str) else self.entries


@cache
def asked(kind: type[Record]) -> dict[str, Ask]:
    fields = kind.model_fields.items()
    return {name: ask for name, field in fields for ask in field.metadata if isinstance(ask, Ask)}


def answers_in(record: Record) -> Iterator[tuple[Ask, Any]]:
    """Every plain answer in a record and in its rows, however deep."""
    for name, ask in asked(type(record)).items():
        held = getattr(record, name)
        for answer in held if isinstance(held, tuple) else (held,):
            if isinstance(answer, Record):
                yield from answers_in(answer)
            elif answer is not None:
                yield ask, answer


class Names(Protocol):
    """What a row needs to describe itself."""

    def name(self, entry: str) -> Text: ...

    def label(self, value: str) -> Text: ...


class Row(Record):
    """One line of a rule: a requirement, an effect, an action, or a part of one of those."""

    label: ClassVar[Message]  # in the list that adds one
    sentence: ClassVar[Message]  # for writing it: each placeholder is one of its fields
    only_for: ClassVar[str] = ""  # a kind of entry, if no other can have it

    def describe(self, names: Names) -> Text:
        return self.sentence
