"""Wording that is translated when it is shown, in the language of whoever reads it."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

Text: TypeAlias = "str | Message"
Detail: TypeAlias = "str | int | Decimal | date | Message | tuple[Detail, ...]"

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_pieces = lru_cache(maxsize=4096)(PLACEHOLDER.split)  # wording and placeholders, alternating


def _shown(value: Detail, show: Callable[[Detail], str]) -> str:
    if isinstance(value, tuple):
        return ", ".join(_shown(item, show) for item in value)
    return show(value)


class Message:
    """An English sentence with `{placeholders}`, and the values that fill them."""

    __slots__ = ("text", "values")

    def __init__(self, text: str, /, **values: Detail) -> None:
        self.text = text
        self.values = values

    def english(self) -> str:
        return self.text

    def fill(self, wording: str, show: Callable[[Detail], str]) -> str:
        """Put the values into one language's wording. A tuple becomes a list with commas."""
        if not self.values:
            return wording
        pieces = list(_pieces(wording))
        for place in range(1, len(pieces), 2):
            value = self.values.get(pieces[place], f"{{{pieces[place]}}}")
            pieces[place] = _shown(value, show)
        return "".join(pieces)

    def __str__(self) -> str:
        return self.fill(self.english(), str)

    def __repr__(self) -> str:
        return f"<Message {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.text, self.values) == (other.text, other.values)

    def __hash__(self) -> int:
        return hash(self.text)


class Plural(Message):
    """A message whose wording depends on `{n}`."""

    __slots__ = ("n", "plural")

    def __init__(self, text: str, plural: str, n: int, /, **values: Detail) -> None:
        super().__init__(text, n=n, **values)
        self.plural = plural
        self.n = n

    def english(self) -> str:
        return self.text if self.n == 1 else self.plural


class Refusal(Exception):
    """Why a change is refused. `field` names the form field that the reason belongs beside."""

    def __init__(self, message: Text, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


def translatable(text: str) -> str:
    """Mark sample text for the translation catalogue while keeping it a plain string."""
    return text


def listed(items: Iterable[Detail]) -> Text:
    """The items with commas between them, or nothing if there are none."""
    return Message("{list}", list=every) if (every := tuple(items)) else ""


def all_of(items: Sequence[Text]) -> Text:
    *others, last = items
    return Message("{others} and {last}", others=tuple(others), last=last) if others else last


def any_of(items: Sequence[Text]) -> Text:
    *others, last = items
    return Message("{others} or {last}", others=tuple(others), last=last) if others else last


def sentences(items: Sequence[Text]) -> Text:
    *others, last = items
    return Message("{first}. {second}", first=sentences(others), second=last) if others else last


def signed(amount: int) -> str:
    return f"−{-amount}" if amount < 0 else f"+{amount}"


def percent(chance: Fraction | float) -> Message:
    """Never 0% for what can happen, nor 100% for what can fail."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return Message("under 1%") if rounded == 0 else Message("over 99%")
    return Message("{n}%", n=rounded)


def dollars(amount: Decimal) -> Message:
    """Whole sums as $4, others as $2.50."""
    return Message("${amount}", amount=amount.quantize(Decimal("0.01" if amount % 1 else "1")))


def kilograms(weight: Decimal | int) -> Message:
    return Message("{weight} kg", weight=Decimal(f"{Decimal(weight).normalize():f}"))


def to_json(detail: Detail) -> Any:
    match detail:
        case Message():
            values = {name: to_json(value) for name, value in detail.values.items()}
            plural = {"plural": detail.plural} if isinstance(detail, Plural) else {}
            return {"text": detail.text, "values": values, **plural}
        case tuple():
            return [to_json(item) for item in detail]
        case Decimal():
            return {"decimal": str(detail)}
        case datetime():
            return {"moment": detail.isoformat()}
        case date():
            return {"date": detail.isoformat()}
    return detail


def from_json(stored: Any) -> Any:
    match stored:
        case {"text": text, "values": stored_values}:
            values = {name: from_json(value) for name, value in stored_values.items()}
            if "plural" in stored:
                return Plural(text, stored["plural"], values.pop("n"), **values)
            return Message(text, **values)
        case list():
            return tuple(from_json(item) for item in stored)
        case {"decimal": number}:
            return Decimal(number)
        case {"moment": moment}:
            return datetime.fromisoformat(moment)
        case {"date": day}:
            return date.fromisoformat(day)
    return stored
