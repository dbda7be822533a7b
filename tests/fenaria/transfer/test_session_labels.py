"""A session's number or hour is never part of its date, and a row of averages is nobody's XP."""

import pytest


@pytest.mark.parametrize(
    ("heading", "day"),
    [
        ("1 - 13-09-2026", "2026-09-13"),
        ("1. 13.09.2026", "2026-09-13"),
        ("Aventura 1 - 13-09-2026", "2026-09-13"),
        ("Day 1 Mar 12 2026", "2026-03-12"),
        ("13/09/2026 19h", "2026-09-13"),
        ("13 /09/ 2026", "2026-09-13"),
    ],
)
def test_a_heading_gives_its_day(db, read, heading, day):
    found = read("xp", f"Personagem;{heading}\nBruma;5\n")
    assert ([row["date"] for row in found["rows"]], found["questions"]) == ([day], [])


@pytest.mark.parametrize("heading", ["Aventura 1 - 13-09", "Day 1 Mar 12", "5 mar 19h"])
def test_a_heading_with_no_year_asks_for_one(db, read, heading):
    found = read("xp", f"Personagem;{heading}\nBruma;5\n")
    assert [question["id"] for question in found["questions"]] == ["year"]


@pytest.mark.parametrize("label", ["Average", "Média", "Attendance"])
def test_a_row_of_statistics_is_no_character(db, read, label):
    found = read("xp", f"Name,2026-03-12,2026-03-19\nAna,5,2\nBia,3,4\n{label},4,3\n")
    assert {row["character"] for row in found["rows"]} == {"Ana", "Bia"}
