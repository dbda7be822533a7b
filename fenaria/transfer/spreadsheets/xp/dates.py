"""Giving each session its day, and asking for whatever the table leaves unsaid."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from django.utils import timezone
from django.utils.formats import date_format

from fenaria.transfer.spreadsheets.cells import Column, Row
from fenaria.transfer.spreadsheets.reading import Reading, ShownDate
from fenaria.transfer.spreadsheets.values import two_ways
from fenaria.transfer.spreadsheets.xp.labels import NO_YEAR, YEARS, date_readings, parse_label
from rules.messages import Message, Refusal, Text

EXPECTED = Message("Write a date, such as 2026-03-12.")
YEARS_OFFERED = 20
OUT_OF_ORDER = timedelta(31)  # a date no further than this against the table's order is a slip
LONG_BREAK = timedelta(183)
DAYS_APART = {"weekly": 7, "fortnightly": 14, "today": 0}


@dataclass(eq=False)
class Occasion:
    """A session, or some other time when XP was given, as the table names it."""

    row: Row
    column: Column  # with `row`, the cell that has its date or ought to
    written: str = ""  # its date
    number: str = ""
    title: str = ""
    is_session: bool = True
    is_unreadable: bool = False  # its cell holds something that is no date
    day: date | None = None
    nth: int = 0  # of the sessions that the table names alike

    @property
    def key(self) -> str:
        return f"cell-{self.row.address(self.column)}"

    @property
    def label(self) -> str:
        return self.row.text(self.column)[:60] or self.number or self.title[:60]


def set_days(reading: Reading, occasions: Sequence[Occasion], played: Sequence[date]) -> None:
    """Set each `day` that can be told. `played` has the days of the campaign's own sessions."""
    sessions = [each for each in occasions if each.is_session]
    if any(each.written or each.is_unreadable for each in sessions):
        dated = [each for each in occasions if each.is_session or each.written]
        Calendar(reading, dated).settle()
    else:
        Calendar(reading, [each for each in occasions if each.written]).settle()
        _space_out(reading, sessions, played)
    if invalid := next((each for each in reading.dates if each.invalid), None):
        raise Refusal(Message("“{cell}”: {reason}", cell=invalid.typed[:80], reason=EXPECTED))


class Calendar:
    """Dates that share an order of day, month and year, which some of them may give away."""

    def __init__(self, reading: Reading, occasions: Sequence[Occasion]) -> None:
        self.reading, self.questions, self.occasions = reading, reading.questions, occasions
        self.ways = {each: date_readings(each.written) for each in occasions}
        ordered = [ways for ways in self.ways.values() if ways and "" not in ways]
        self.orders = [
            order
            for order in ("day-first", "month-first", "year-first")
            if all(order in ways for ways in ordered)
        ]
        if self.orders[1:] and self.orders[-1] == "year-first":
            # Read that way, 12/03/26 and 19/03/26 would be seven years apart.
            days = {ways["year-first"] for ways in ordered}
            usual = {ways[self.orders[0]] for ways in ordered}
            if days and max(days) - min(days) > max(max(usual) - min(usual), timedelta(365)):
                self.orders.pop()

    def settle(self) -> None:
        readable = [each for each in self.occasions if self.ways[each]]
        as_written = [each for each in readable if not _typed(self.reading, each)]
        self._ask_order(as_written)
        for each in as_written:
            each.day = self._day(each)
        self._add_years(as_written)
        for each in self.occasions:
            if self.ways[each]:
                _show(self.reading, each, self.orders)
            else:
                each.day = self.questions.retype(
                    each.row, each.column, EXPECTED, lambda text: _retyped(text, self.orders)
                )

    def _possible(self, occasion: Occasion) -> dict[str, date]:
        ways = self.ways[occasion]
        return {order: ways[order] for order in self.orders if order in ways} or ways

    def _ask_order(self, occasions: Sequence[Occasion]) -> None:
        """Ask once, with the date that shows the difference best."""
        if self.orders and occasions:
            example = max(occasions, key=lambda each: len(set(self._possible(each).values())))
            if answer := self._ask("order", example):
                self.orders = [answer]

    def _ask(self, key: str, occasion: Occasion) -> str:
        ways = self._possible(occasion)
        if len(set(ways.values())) == 1:
            return ""
        options = {order: _spelled(day) for order, day in ways.items()}
        text = two_ways(occasion.written)
        return self.questions.ask(key, text, options, occasion.row, occasion.column)

    def _day(self, occasion: Occasion) -> date | None:
        ways = self._possible(occasion)
        if len(set(ways.values())) == 1:
            return next(iter(ways.values()))
        if self.orders:
            return None
        # No one order reads them all, so one answer cannot speak for the other cells.
        return ways.get(self._ask(f"order-{occasion.row.address(occasion.column)}", occasion))

    def _add_years(self, occasions: Sequence[Occasion]) -> None:
        """Ask for the first missing year. Each later date follows from the one before it."""
        lacking = [e for e in occasions if NO_YEAR in {day.year for day in self.ways[e].values()}]
        if not lacking:
            return
        year = self._ask_year(lacking[0])
        days = [each.day.replace(year=NO_YEAR) for each in occasions if each.day]
        steps = [(after - before).days for before, after in pairwise(days)]
        forwards = sum((step % 366 < 183) - (step % 366 > 183) for step in steps if step) >= 0
        previous, is_known = None, year and len(days) == len(occasions)
        for each in occasions:
            if each.day and each.day.year == NO_YEAR:
                if not is_known:
                    each.day = None
                elif each is lacking[0] or previous is None:
                    each.day = self._in_year(each, each.day, int(year))
                else:
                    each.day = self._next_to(previous, each, each.day, forwards)
            previous = each.day or previous

    def _ask_year(self, first: Occasion) -> str:
        today = timezone.localdate()
        is_past = min(self._possible(first).values()) <= today.replace(year=NO_YEAR)
        latest = today.year if is_past else today.year - 1
        years = {str(year): str(year) for year in range(latest, latest - YEARS_OFFERED, -1)}
        text = Message("“{cell}” has no year. Which year was it?", cell=first.written)
        return self.questions.ask("year", text, years, first.row, first.column)

    def _in_year(self, occasion: Occasion, day: date, year: int) -> date | None:
        with suppress(ValueError):
            return day.replace(year=year)
        self.ways[occasion] = {}  # 29 February, which is then asked for again
        return None

    def _next_to(
        self, previous: date, occasion: Occasion, day: date, forwards: bool
    ) -> date | None:
        turned = day < previous.replace(year=NO_YEAR)
        candidates = []
        for year in (previous.year + turned - 1, previous.year + turned):
            with suppress(ValueError):
                candidates.append(day.replace(year=year))
        near = [each for each in candidates if abs(each - previous) <= OUT_OF_ORDER]
        along = [each for each in candidates if (each >= previous) == forwards]
        if found := near or [each for each in along if abs(each - previous) <= LONG_BREAK]:
            return found[0]
        if not candidates:
            return self._in_year(occasion, day, previous.year)
        options = {str(each.year): _spelled(each) for each in candidates}
        text = Message("“{cell}” has no year. Which year was it?", cell=occasion.written)
        key = f"year-{occasion.row.address(occasion.column)}"
        answer = self.questions.ask(key, text, options, occasion.row, occasion.column)
        return day.replace(year=int(answer)) if answer else None


def _space_out(reading: Reading, sessions: Sequence[Occasion], played: Sequence[date]) -> None:
    """Days for a table that has none."""
    if all(each.number for each in sessions):
        sessions = sorted(sessions, key=lambda each: float(each.number))
    answer = ""
    if not all(_typed(reading, each) for each in sessions):
        options: dict[str, Text] = {
            "weekly": Message("A week apart, ending today"),
            "fortnightly": Message("Two weeks apart, ending today"),
            "today": Message("All today"),
        }
        if played:
            own = Message("As the campaign's sessions of the same numbers, and new ones today")
            options = {"numbered": own, **options}
        text = Message("The sessions have no dates. Which should they get? You can retype any.")
        answer = reading.questions.ask("dates", text, options)
    today = timezone.localdate()
    for place, each in enumerate(sessions, 1):
        if answer == "numbered":
            number = int(each.number) if each.number.isdigit() else place
            each.day = played[number - 1] if 0 < number <= len(played) else today
        elif answer:
            before = timedelta(DAYS_APART[answer] * (len(sessions) - place))
            each.day = today - min(before, today - date(YEARS.start, 1, 1))
        _show(reading, each, ())


def _typed(reading: Reading, occasion: Occasion) -> str:
    return reading.questions.answers.get(occasion.key, "").strip()


def _show(reading: Reading, occasion: Occasion, orders: Sequence[str]) -> None:
    """Offer the date to be retyped, and use what was."""
    typed, invalid = _typed(reading, occasion), False
    try:
        occasion.day = _retyped(typed, orders) if typed else occasion.day
    except Refusal:
        occasion.day, invalid = None, True
    reading.dates.append(ShownDate(occasion.key, occasion.label, occasion.day, typed, invalid))


def _retyped(text: str, orders: Sequence[str]) -> date:
    ways = date_readings(parse_label(text).written_date)
    days = {ways[order] for order in orders if order in ways} or set(ways.values())
    if len(days) != 1 or (day := days.pop()).year == NO_YEAR:
        raise Refusal(EXPECTED)
    return day


def _spelled(day: date) -> Text:
    if day.year == NO_YEAR:
        return date_format(day, "MONTH_DAY_FORMAT")
    return Message("{value}", value=day)
