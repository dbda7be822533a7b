"""Turning the rules' messages, numbers and dates into the reader's language."""

from collections.abc import Callable, Iterable
from datetime import date, datetime, tzinfo
from decimal import Decimal
from functools import cache, lru_cache
from operator import attrgetter
from typing import TypeVar, cast

from django.utils import dateformat, timezone, translation
from django.utils.formats import get_format
from natsort import natsort_keygen

from rules.library import Entry
from rules.messages import Detail, Message, Plural, Text
from rules.terms import fold

T = TypeVar("T")

NATURAL_ORDER = natsort_keygen()
QUOTES = "\"'“‘«(["


def render_message(detail: Detail) -> str:
    if isinstance(detail, str):
        return detail
    return _renderer(translation.get_language())(detail)


@cache
def _renderer(language: str | None) -> Callable[[Detail], str]:
    """`render_message` for the active language. A page has hundreds, so it remembers wordings."""
    gettext = lru_cache(maxsize=8192)(translation.gettext)
    mark = get_format("DECIMAL_SEPARATOR")

    def render(detail: Detail) -> str:
        if isinstance(detail, str):
            return detail
        if isinstance(detail, Plural):
            return detail.fill(translation.ngettext(detail.text, detail.plural, detail.n), render)
        if isinstance(detail, Message):
            return detail.fill(gettext(detail.text), render)
        if isinstance(detail, Decimal):
            return f"{detail:f}".replace(".", mark).replace("-", "−")
        if isinstance(detail, date):
            return _format_date(detail, language, timezone.get_current_timezone())
        return f"−{-detail}" if isinstance(detail, int) and detail < 0 else str(detail)

    return render


@lru_cache(maxsize=2048)
def _format_date(moment: date, language: str | None, zone: tzinfo) -> str:
    """The patterns are Django's, and each language's catalogue has its own."""
    if isinstance(moment, datetime):
        return dateformat.format(moment.astimezone(zone), render_message(Message("M j, H:i")))
    return dateformat.format(moment, render_message(Message("M j, Y")))


def dotted(items: Iterable[Text]) -> str:
    return " · ".join(render_message(item) for item in items if item)


def by_name(items: Iterable[T], attribute: str = "title") -> list[T]:
    """The items sorted by name, in the order that people expect.

    `attribute` may be dotted, as in "npc.name".
    """
    name_of, render = attrgetter(attribute), _renderer(translation.get_language())
    return sorted(items, key=lambda item: _name_key(render(name_of(item))))


def name_key(name: Text) -> tuple[str | int, ...]:
    """A sort key that puts Águia before Zumbi, and Goblin 2 before Goblin 10."""
    return _name_key(render_message(name))


@lru_cache(maxsize=4096)
def _name_key(name: str) -> tuple[str | int, ...]:
    return cast(tuple[str | int, ...], NATURAL_ORDER(fold(name).lstrip(QUOTES)))


def searchable(entry: Entry) -> str:
    return fold(render_message(entry.title))
