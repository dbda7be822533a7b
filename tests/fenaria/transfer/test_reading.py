import json
from datetime import date
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from fenaria.transfer import limits
from tests.fenaria.transfer import tables
from tests.fenaria.transfer.tables import WEAPONS, XP_GRID, XP_LIST

ARMOURY = [
    ("Facão", 5, 0, "0.6", "2.50"),
    ("Tower shield", 0, 15, "7.5", "4.00"),
    ("Sling", 2, 0, "0.2", "0.00"),
    ("Widow's Needle", 10, 0, "0.3", None),
]
LEDGER = [
    ("Iara", "2026-03-12", 5),
    ("Iara", "2026-04-02", 7),
    ("Zé Trovão", "2026-03-12", 9),
    ("Zé Trovão", "2026-03-19", 8),
    ("Zé Trovão", "2026-04-02", 0),
]


@pytest.fixture
def read(tmp_path):
    def read(kind, content, *answers):
        file, out = tmp_path / "table", StringIO()
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        options = [f"--answer={answer}" for answer in answers]
        call_command("import", kind, file, "--dry-run", *options, stdout=out, stderr=StringIO())
        return json.loads(out.getvalue())

    return read


def armoury(result):
    assert result["questions"] == []
    keys = ("name", "attack", "defense", "weight", "price")
    return [tuple(row[key] for key in keys) for row in result["rows"]]


def ledger(result):
    assert result["questions"] == []
    return sorted((row["character"], row["date"], row["xp"]) for row in result["rows"])


def asked(result):
    return [(each["row"], each["column"], each["question"]) for each in result["questions"]]


SAVED_WEAPONS = {
    "plain": WEAPONS,
    "from a Brazilian Excel": tables.WEAPONS_FROM_EXCEL,
    "as Unicode text": WEAPONS.replace(",", "\t").encode("utf-16"),
    "with a separator line": "sep=;\r" + WEAPONS.replace(",", ";").replace("\n", "\r"),
    "with a total and ruled lines": WEAPONS + "---,---,---,---,---,---,---\nTotal,,17,15,8.6,,\n",
    "with a total in the margin": "".join(f",{line}\n" for line in WEAPONS.splitlines())
    + "Total,,,17,15,8.6,,\n",
    "with its headings again": WEAPONS + WEAPONS,
    "in scientific notation": WEAPONS.replace("0.6", "6.00E-01"),
    "with accents apart": WEAPONS.replace("ã", "a\u0303"),
}


@pytest.mark.parametrize("content", SAVED_WEAPONS.values(), ids=SAVED_WEAPONS)
def test_weapons_read_the_same_however_they_were_saved(read, content):
    assert armoury(read("weapons", content)) == ARMOURY


SAVED_XP = {
    "a list": XP_LIST,
    "a grid": XP_GRID,
    "an American grid": "Name,3/12/26,3/19/26,4/2/26\nZé Trovão,9,8,0\nIara,5,,7 XP\n",
    "a grid with no corner": XP_GRID.replace("Personagem", ""),
    "a grid on its side": "Data;Zé Trovão;Iara\n12 de março de 2026;9;5\n19 mar. 2026;8;—\n"
    "Apr 2, 2026;0;7\nTotal;17;12\n",
    "dates with times": XP_LIST.replace("-12,", "-12 20:30:00,"),
    "dates as Excel counts them": XP_LIST.replace("2026-03-12", "46093"),
}


@pytest.mark.parametrize("content", SAVED_XP.values(), ids=SAVED_XP)
def test_xp_reads_the_same_however_it_was_laid_out(read, content):
    assert ledger(read("xp", content)) == LEDGER


def test_a_workbook_is_read_from_the_tab_with_the_headings(read):
    days = [date(2026, 3, 12), date(2026, 3, 19), date(2026, 4, 2)]
    grid = [["XP"], ["Personagem", *days], ["Zé Trovão", 9, 8, 0], ["Iara", 5, "faltou", 7]]
    assert ledger(read("xp", tables.xlsx(Capa=[["Nossa campanha"]], XP=grid))) == LEDGER


@pytest.mark.parametrize("save", [tables.ods, lambda rows: tables.xlsx(Armas=rows)])
def test_a_workbooks_own_numbers_need_no_decimal_mark(read, save):
    rows = [["Arma", "Ataque", "Peso"], ["Aríete", 2, 1.125], ["Funda", 1, 0.1 + 0.2]]
    assert armoury(read("weapons", save(rows))) == [
        ("Aríete", 2, 0, "1.125", None),
        ("Funda", 1, 0, "0.3", None),
    ]


def test_what_is_unclear_is_asked_and_then_read_as_answered(read):
    result = read("weapons", tables.UNCLEAR)
    assert result["rows"] == []
    assert asked(result) == [
        (2, "Efeito", "What does “+2” raise?"),
        (2, "Peso", "“1.250” can be read two ways. Which is meant?"),
    ]
    answered = read("weapons", tables.UNCLEAR, "raises-B2-1=defense", "mark-C=comma")
    assert armoury(answered) == [("Aríete", 0, 2, "1250", "30.00")]


@pytest.mark.parametrize(
    ("cells", "weights", "questions"),
    [
        (["4.2", "1,000"], ["4.2", "1000"], 0),
        (["4,2", "1,000"], ["4.2", "1"], 0),
        (["1.000,5", "1.250"], ["1000.5", "1250"], 0),
        (["1,000", "2,000", "3"], ["3"], 1),
        (["4.2", "4,2", "1,000", "2,000"], ["4.2", "4.2"], 2),
    ],
)
def test_a_column_settles_its_own_decimal_mark_or_asks(read, cells, weights, questions):
    result = read("weapons", "Name;Weight\n" + "".join(f"W{n};{c}\n" for n, c in enumerate(cells)))
    assert [row["weight"] for row in result["rows"]] == weights
    assert len(result["questions"]) == questions


def test_dates_that_fit_either_order_are_asked_about_once(read):
    content = "Character,Date,XP\nIara,02/04/2026,5\nIara,09/04/2026,6\n"
    (question,) = read("xp", content)["questions"]
    assert question["answers"] == {"day-first": "Apr 2, 2026", "month-first": "Feb 4, 2026"}
    assert ledger(read("xp", content, "order=month-first"))[1] == ("Iara", "2026-09-04", 6)


def test_a_date_without_its_year_is_asked_for(read):
    content = "Personagem;19/03\nIara;5\n"
    assert asked(read("xp", content)) == [
        (1, "19/03", "“19/03”: Write a date, such as 2026-03-12.")
    ]
    assert ledger(read("xp", content, "cell-B1=19/03/2026")) == [("Iara", "2026-03-19", 5)]


def test_a_wrong_total_is_pointed_out(read):
    assert asked(read("xp", XP_GRID.replace(";12\n", ";13\n"))) == [
        (3, "Total", "The total says 13, but the awards add up to 12.")
    ]


def test_effects_in_words_become_modifiers_and_notes(read):
    content = "Name;Effect;Weight (g)\nMaul;+8 de ataque e Movimento −4, stuns;4500\n"
    (row,) = read("weapons", content)["rows"]
    assert (row["attack"], row["movement"], row["notes"], row["weight"]) == (8, -4, "stuns", "4.5")


def test_a_bonus_with_a_condition_is_not_taken_for_a_plain_one(read):
    result = read("weapons", "Name;Effect\nLance;+5 Attack against dragons\n")
    assert asked(result) == [(2, "Effect", "What does “+5 Attack against dragons” raise?")]


@pytest.mark.parametrize("cell", ["heavy", "NaN", "-1", "#REF!", "1e999", "9" * 40, "0.00001"])
def test_a_cell_that_makes_no_sense_is_retyped_or_left_out(read, cell):
    content = f"Name;Weight\nAxe;{cell}\nSling;1\n"
    assert [question["id"] for question in read("weapons", content)["questions"]] == ["cell-B2"]
    assert armoury(read("weapons", content, "cell-B2=2,5"))[0] == ("Axe", 0, 0, "2.5", None)
    assert len(armoury(read("weapons", content, "skip-cell-B2=yes"))) == 1


def test_a_number_of_thirty_digits_is_asked_about(read):
    assert len(asked(read("weapons", f"Name,Attack,Price\nAxe,{'9' * 30},{'9' * 29}\n"))) == 2


def test_a_decimal_comma_that_split_a_cell_is_noticed(read):
    (question,) = read("weapons", WEAPONS.replace("0.3", "0,3"))["questions"]
    assert question["id"] == "long-5"


def test_repeats_are_asked_about(read):
    assert asked(read("weapons", WEAPONS + "facao,,6,,1,1,\n")) == [
        (6, "Name", "facao is listed twice. Which is right?")
    ]
    twice = XP_LIST + "Iara,2026-04-02,3\n"
    assert asked(read("xp", twice)) == [(7, "XP", "Iara has XP twice on Apr 2, 2026.")]
    assert ("Iara", "2026-04-02", 7) not in ledger(read("xp", twice, "twice-C7=later"))
    assert len(ledger(read("xp", twice, "twice-C7=both"))) == 6


def test_unknown_headings_can_be_given_their_meaning(read):
    content = "Thing,Oomph\nAxe,6\n"
    with pytest.raises(CommandError, match="No column is read as “Name”"):
        read("weapons", content)
    result = read("weapons", content, "column-A=name", "column-B=attack")
    assert armoury(result) == [("Axe", 6, 0, "0", None)]


TOO_MUCH = {
    "larger than 5 MB": lambda: b"a" * (limits.SPREADSHEET_SIZE + 1),
    "at most 50000 rows": lambda: "a,b\n" * (limits.ROWS + 1),
    "500 columns": lambda: "a," * 600,
    "unpacks to more than 50 MB": lambda: tables.zipped({"a": bytes(limits.UNPACKED_SIZE + 1)}),
    "spread too far": lambda: tables.xlsx(Far={"A1": "Name", "XFD1048576": 1}),
    "damaged": lambda: tables.xlsx(Armas=[["Name"]])[:200],
    "could not be read as a table": lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "is empty": lambda: "",
}


@pytest.mark.parametrize("reason", TOO_MUCH)
def test_a_file_past_a_limit_or_no_table_at_all_is_refused_by_name(read, reason):
    with pytest.raises(CommandError, match=reason):
        read("weapons", TOO_MUCH[reason]())
