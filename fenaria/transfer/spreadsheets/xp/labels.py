"""Taking apart what names a session: "Sessão 2 (10/09): O pedágio" has a number, date and title."""

import re
from contextlib import suppress
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names
from django.utils import timezone

from rules.terms import fold

LOCALES = ("en", "pt_BR")
YEARS = range(1970, 2200)
NO_YEAR = 4  # stands for a missing year; it is a leap year, so that 29 February can be held
DAY_ZERO = date(1899, 12, 30)  # spreadsheets count days from here

MONTHS = {"sept": 9} | {
    fold(name).rstrip("."): number
    for locale in LOCALES
    for width in ("wide", "abbreviated")
    for number, name in get_month_names(width, locale=locale).items()
}
MONTH = rf"(?P<month>{'|'.join(sorted([*MONTHS, 'março'], key=len, reverse=True))})(?![a-z])\.?"
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|[º°])?"
YEAR = r"(?:(?:[/.'-]|,? (?:de |')?)?(?P<year>\d{4}|\d\d)(?!h))?"
HOUR = r"\d\d?(?:[:h]\d\d[\d:.]*|h\b)(?: ?[ap]m)?"
TIME = rf"(?:(?:t|,? (?:[àa]s |at )?){HOUR}(?:z| ?(?:gmt)?[+-][\d:]+)?)?"
DATES = [
    re.compile(rf"(?<!\d){pattern}(?![\d:]\d|\d){TIME}", re.IGNORECASE)
    for pattern in (
        r"(?P<a>\d{1,4})(?P<mark> ?[/.-] ?)(?P<b>\d\d?)(?P=mark)(?P<c>\d{1,4})",
        r"(?P<a>\d{1,4}) ?/ ?(?P<b>\d\d?) ?/ ?(?P<c>\d{1,4})",
        r"(?P<a>\d\d?) (?P<b>\d\d?) (?P<c>\d{4})",
        r"(?P<a>(?:19|20)\d\d)(?P<b>\d\d)(?P<c>\d\d)",
        rf"(?P<year>\d{{4}})[ /.-]{MONTH}[ /.-]?{DAY}",
        rf"{DAY}(?:[ /.-]| de | of |\. )?{MONTH}{YEAR}",
        rf"(?<![a-z]){MONTH}[ /.-]?{DAY}(?!\d){YEAR}",
        r"(?P<a>\d\d?)/(?P<b>\d\d?)",
        r"(?P<a>\d\d?)[.-](?P<b>\d\d?)",
    )
]
SESSION = (
    r"(?:sess(?:ions?|[aã]o|[oõ]es)?|ses|s|ep(?:is[oó]d(?:e|io))?|game|jogo|week|semana|night|noite"
    r"|day|adventure|aventura|mesa|cap(?:[ií]tulo)?|chapter|n[oº°]?|#)"
)
# "Sessão 03/09" and "Sessão 3 de março" give a date. "S1/03/09" and "Session 1-03/09" a number.
STARTS_A_DATE = r"/\d|\.\d\d|-\d\d?-\d+(?![\d-])|[º°]? de "
NUMBER = r"(\d{1,4}(?:\.\d(?![\d/.]))?)"
NUMBERED = re.compile(
    rf"(?<!\w){SESSION}(?:{NUMBER}|[ .:#_-]+(?:n[oº°.]+ ?)?{NUMBER}(?!{STARTS_A_DATE}))(?!\d)"
    rf"|^(\d{{1,4}})(?:st|nd|rd|th|[ªºa°])? {SESSION}(?!\w)",
    re.IGNORECASE,
)
LEADING_NUMBER = re.compile(r"^(\d{1,4})(?:[ªº°]|\.0+)?(?:$|(?:[.:)]| [-–—]) )")
EDGES = " \n()[],.:;/-–—"


class Label(NamedTuple):
    number: str
    written_date: str
    title: str


@lru_cache(maxsize=4096)
def parse_label(text: str) -> Label:
    """The session's number is taken out first, so that it is never read as part of the date."""
    text, number, written = " ".join(text[:200].split()), "", ""
    if re.fullmatch(r"[3-9]\d{4}(\.\d+)?", text):
        return Label("", text, "")
    if found := NUMBERED.search(text):
        number, text = found[found.lastindex or 0], _without(text, found)
    if found := _find_date(text):
        written, text = found[0], _without(text, found)
    if not number and (found := LEADING_NUMBER.match(text.strip(EDGES))):
        number, text = found[1], text.strip(EDGES)[found.end() :]
    title = " ".join(re.sub(r"\( *\)", "", text).split()).strip(EDGES)
    if title.count("(") > title.count(")"):
        title += ")"
    is_filler = fold(title) in _weekdays() or re.fullmatch(f"{SESSION}|xp|dia", title, re.I)
    number = number if number == "0" else number.lstrip("0")
    return Label(number, written, "" if is_filler and (number or written) else title)


def _without(text: str, found: re.Match[str]) -> str:
    return f"{text[: found.start()]} {text[found.end() :]}"


def _find_date(text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.search(text) for pattern in DATES)), None)


@cache
def _weekdays() -> set[str]:
    wide = (name for locale in LOCALES for name in get_day_names("wide", locale=locale).values())
    return {form for n in map(fold, wide) for form in (n, n[:3], n.removesuffix("-feira"))}


def date_readings(written: str) -> dict[str, date]:
    """The days that a label's date may mean, under each order. The key "" stands for any order."""
    if not (found := _find_date(written)):
        is_serial = written[:5].isdigit()
        return {"": DAY_ZERO + timedelta(int(written[:5]))} if is_serial else {}
    days = {}
    for order, (year, month, day) in _orders(found.groupdict("")).items():
        with suppress(ValueError):
            days[order] = date(_year(year), int(month), int(day))
    if "year-first" in days and days["year-first"].year > timezone.localdate().year + 1:
        del days["year-first"]
    return {order: day for order, day in days.items() if day.year in YEARS or day.year == NO_YEAR}


def _orders(parts: dict[str, str]) -> dict[str, tuple[str, str, str]]:
    if "month" in parts:
        year, month, day = parts["year"], str(MONTHS[fold(parts["month"])]), parts["day"]
        if len(year) != 2 or len(day) != 2:
            return {"": (year, month, day)}
        usual = (year, month, day)
        return {"day-first": usual, "month-first": usual, "year-first": (day, month, year)}
    a, b, c = parts["a"], parts["b"], parts.get("c", "")
    if len(a) == 4:
        return {"": (a, b, c)}
    orders = {"day-first": (c, b, a), "month-first": (c, a, b)}
    return orders | {"year-first": (a, b, c)} if len(a) == 2 and len(c) in (1, 2) else orders


def _year(digits: str) -> int:
    if len(digits) == 2:
        return int(digits) + (2000 if int(digits) < 70 else 1900)
    if (digits and not digits.startswith(("1", "2"))) or len(digits) in (1, 3):
        raise ValueError(digits)
    return int(digits or NO_YEAR)
