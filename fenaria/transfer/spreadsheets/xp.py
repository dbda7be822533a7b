"""Reading a table of XP: a list of awards, or a grid of characters and dates either way up."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Any

from campaigns.sessions.ledger.services import MOST_XP
from fenaria.transfer.spreadsheets import values
from fenaria.transfer.spreadsheets.cells import Cell, text_of
from fenaria.transfer.spreadsheets.reading import (
    NOTHING,
    TOTALS,
    Column,
    Layout,
    Reading,
    Role,
    Row,
)
from rules.messages import Message
from rules.terms import fold

ABSENT = NOTHING | {"absent", "away", "missed", "faltou", "falta", "ausente", "nao veio", "f"}
ADJUSTMENT = {"adjustment", "ajuste"}
UNIT = re.compile(r" ?(?:xp|pts?|pontos?|points?)$")


def _with_grid_columns(headings: list[str], roles: list[str]) -> list[str]:
    """Dates across the top make a grid; so do unknown headings beside a column of dates."""
    if "date" not in roles:
        pairs = zip(headings, roles, strict=True)
        roles = [role or ("dated" if _is_day(heading) else "") for heading, role in pairs]
        unnamed = "dated" in roles and "character" not in roles and not roles[0]
        return ["character", *roles[1:]] if unnamed else roles
    if not {"character", "xp"} & set(roles):
        return [
            r or ("named" if heading else "") for heading, r in zip(headings, roles, strict=True)
        ]
    return roles


def _is_day(heading: str) -> bool:
    """Also one that lacks its year, so that it is asked about rather than ignored."""
    return bool(values.dates(heading) or re.search(r"\d[/.-]\w|\w[/.-]\d", heading))


LAYOUT = Layout(
    {
        "character": Role(
            Message("Character"), "character,character name,name,pc,personagem,personagens,nome,pj"
        ),
        "date": Role(Message("Date"), "date,day,session date,data,dia,data da sessao"),
        "xp": Role(Message("XP"), "xp,exp,experience,points,award,experiencia,pontos,xp ganho"),
        "dated": Role(Message("XP on the heading's date")),
        "named": Role(Message("XP of the heading's character")),
        "session": Role(Message("Session"), "session,session number,sessao,no"),
        "title": Role(Message("Session title"), "title,session title,titulo,titulo da sessao"),
        "note": Role(Message("Note"), "note,notes,reason,nota,notas,obs,observacao,motivo"),
        "total": Role(Message("Total, to check"), ",".join([*TOTALS, "total xp", "xp total"])),
    },
    _with_grid_columns,
)


@dataclass(frozen=True)
class Earned:
    character: str
    day: date
    xp: int
    session: str = ""  # tells apart two sessions of one day
    title: str = ""
    note: str = ""

    @property
    def evening(self) -> tuple[date, str, str]:
        return self.day, self.session, self.title

    @property
    def is_adjustment(self) -> bool:
        return fold(self.session) in ADJUSTMENT


class XpReader:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.names, self.days = reading.one("character"), reading.one("date")
        self.details = {role: reading.one(role) for role in ("session", "title", "note")}
        self.points = [*reading.all("dated"), *reading.all("named")]
        self.points += filter(None, [reading.one("xp")])
        roles = {column.role for column in self.points}
        if not roles:
            raise reading.missing("xp")
        if not self.names and roles != {"named"}:
            raise reading.missing("character")
        if not self.days and roles != {"dated"}:
            raise reading.missing("date")
        written = [row.at(self.days) for row in reading.body]
        written += [column.heading for column in reading.all("dated")]
        expected = Message("Write a date, such as 2026-03-12.")
        self.order = values.Convention(reading, "order", written, values.dates, expected)
        self.found: dict[tuple[str, object], list[Earned]] = {}
        self.adjustments: list[Earned] = []

    def awards(self) -> list[Earned]:
        down: Counter[Column] = Counter()
        for row in self.reading.rows():
            if row.is_total(self.names):
                for column in self.points:
                    self._check_total(row, column, down[column])
                continue
            points = {c: xp for c in self.points if (xp := self._xp(row, c)) is not None}
            down.update(points)
            for column, earned in self._earned(row, points):
                self._add(earned, row, column)
            if self.points[0].role != "xp":
                for column in self.reading.all("total"):
                    self._check_total(row, column, sum(points.values()))
        return [*(each for kept in self.found.values() for each in kept), *self.adjustments]

    def _xp(self, row: Row, column: Column) -> int | None:
        def parse(cell: Cell) -> int | None:
            said = fold(text_of(cell))
            return None if said in ABSENT else values.whole(UNIT.sub("", said), MOST_XP)

        return self.reading.value(row, column, parse)

    def _earned(self, row: Row, points: dict[Column, int]) -> Iterator[tuple[Column, Earned]]:
        value, heading = self.reading.value, self.reading.heading
        details = {
            role: value(row, column, partial(values.words, most=300 if role == "note" else 120))
            for role, column in self.details.items()
            if column and points
        }
        for column, xp in points.items():
            who = (heading, column) if column.role == "named" else (row, self.names or column)
            when = (heading, column) if column.role == "dated" else (row, self.days or column)
            character = value(*who, values.name)
            day = value(*when, partial(self.order.settle, row=when[0], column=when[1]))
            if character and day and None not in details.values():
                yield column, Earned(character, day, xp, **{k: v or "" for k, v in details.items()})

    def _add(self, earned: Earned, row: Row, column: Column) -> None:
        if earned.is_adjustment:
            return self.adjustments.append(earned)
        kept = self.found.setdefault((fold(earned.character), earned.evening), [])
        if not kept:
            return kept.append(earned)
        text = Message("{name} has XP twice on {date}.", name=earned.character, date=earned.day)
        options = {
            "earlier": Message("Keep the earlier {xp}", xp=kept[-1].xp),
            "later": Message("Keep this {xp}", xp=earned.xp),
            "both": Message("There were two sessions"),
        }
        match self.reading.ask(f"twice-{column.letter}{row.number}", text, options, row, column):
            case "later":
                kept[-1] = earned
            case "both":
                kept.append(replace(earned, session=f"{earned.session}+{len(kept)}"))
        return None

    def _check_total(self, row: Row, column: Column, total: int) -> None:
        written = set(values.decimals(row.at(column)).values())
        if written and total not in written and not self.reading.open_questions:
            text = Message(
                "The total says {written}, but the awards add up to {total}.",
                written=row.text(column),
                total=total,
            )
            options = {"awards": Message("Import the awards as they are")}
            self.reading.ask(f"total-{column.letter}{row.number}", text, options, row, column)


def read_xp(reading: Reading) -> list[Earned]:
    return XpReader(reading).awards()


def rows(reading: Reading) -> list[dict[str, Any]]:
    return [_as_json(each) for each in read_xp(reading)]


def _as_json(earned: Earned) -> dict[str, Any]:
    details = {"session": earned.session, "title": earned.title, "note": earned.note}
    row = {"character": earned.character, "date": earned.day.isoformat(), "xp": earned.xp}
    return row | {key: text for key, text in details.items() if text}
