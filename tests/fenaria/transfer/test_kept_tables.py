import csv
import re
from collections import defaultdict
from datetime import date
from html import escape
from io import StringIO

import pytest

from tests.fenaria.transfer import kept_tables, tables


def as_text(rows, encoding="utf-8", **dialect):
    csv.writer(text := StringIO(), **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def typed(rows):
    """A spreadsheet makes numbers and dates of what is typed into it."""

    def cell(text):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return date.fromisoformat(text)
        return float(text) if re.fullmatch(r"[+-]?\d+(\.\d)?", text) else text

    return [[cell(text) for text in row] for row in rows]


def as_ods(rows):
    return tables.ods(typed([[escape(cell) for cell in row] for row in rows]))


SAVED = {
    "CSV": as_text,
    "Brazilian Excel": lambda rows: as_text(rows, "cp1252", delimiter=";"),
    "Excel for Mac": lambda rows: as_text(rows, "mac-roman", lineterminator="\r"),
    "Unicode text": lambda rows: as_text(rows, "utf-16", delimiter="\t"),
    "all quoted": lambda rows: as_text(rows, "utf-8-sig", quoting=csv.QUOTE_ALL),
    "pasted": lambda rows: "\n".join("\t".join(row).rstrip("\t") for row in rows),
    "Markdown": lambda rows: "".join(f"| {' | '.join(row)} |\n" for row in rows),
    "XLSX": lambda rows: tables.xlsx(Tab=typed(rows)),
    "ODS": as_ods,
}
ENCODINGS = {"Brazilian Excel": "Windows-1252", "Excel for Mac": "MacRoman"}


def answered(read, kind, kept, saved):
    content, answers = SAVED[saved](kept.rows), kept.answers.split()
    if saved == "Markdown":  # its first column is empty
        answers = [re.sub(r"-([A-Z])", lambda m: f"-{chr(ord(m[1]) + 1)}", a) for a in answers]
    unanswered = read(kind, content)
    asked = {question["id"] for question in unanswered["questions"]}
    if "encoding" in asked:
        answers.append(f"encoding={ENCODINGS[saved]}")
    assert bool(asked) == bool(answers)
    result = read(kind, content, *answers) if answers else unanswered
    assert result["questions"] == []
    return result["rows"]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", kept_tables.XP)
def test_xp_is_read_rightly_however_it_was_kept_and_saved(read, name, saved):
    found = defaultdict(list)
    for row in answered(read, "xp", kept_tables.XP[name], saved):
        start = {"adjustment": "+", "total": "="}.get(row.get("session"), row["date"] + " ")
        found[row["character"]].append(f"{start}{row['xp']}")
    assert {who: ", ".join(xp) for who, xp in found.items()} == kept_tables.XP[name].reading


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", kept_tables.WEAPONS)
def test_weapons_are_read_rightly_however_they_were_kept_and_saved(read, name, saved):
    rows = answered(read, "weapons", kept_tables.WEAPONS[name], saved)
    found = {r["name"]: (r["attack"], r["defense"], r["weight"], r["price"]) for r in rows}
    assert found == kept_tables.WEAPONS[name].reading
