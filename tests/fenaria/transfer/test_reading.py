from datetime import date, timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone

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


def test_a_missing_year_is_asked_once_and_a_sessions_number_is_no_part_of_its_date(read):
    assert asked(read("xp", tables.XP_NO_YEAR)) == [
        (1, "S1 (03/09)", "“03/09” has no year. Which year was it?")
    ]
    assert ledger(read("xp", tables.XP_NO_YEAR, "year=2026")) == [
        ("Bruma", "2026-09-03", 5),
        ("Bruma", "2026-09-10", 4),
        ("Bruma", "2026-09-24", 12),
        ("Luís", "2026-09-03", 5),
        ("Luís", "2026-09-24", 7),
        ("Óscar", "2026-09-03", 5),
        ("Óscar", "2026-09-10", 6),
    ]


@pytest.mark.parametrize(
    ("heading", "session", "title"),
    [
        ("S1 (24/09)", "1", None),
        ("S1-24/09", "1", None),
        ("S1/24/09", "1", None),
        ("S01 24.09", "1", None),
        ("Session 1-24/09", "1", None),
        ("Session 1 24 Sep", "1", None),
        ("Sessão nº 12 - 24/09/2026", "12", None),
        ("Sessão 24/09", None, None),
        ("Sessão 24 de setembro", None, None),
        ("24/09 (S1)", "1", None),
        ("#3 24/09", "3", None),
        ("3 - 24/09", "3", None),
        ("3 (Sept 24th)", "3", None),
        ("3 24/09", "3", None),
        ("XP 24/09", None, None),
        ("XP (24/09)", None, None),
        ("Qui, 24-set", None, None),
        ("Ep. 2: The 3 Kings (24/09)", "2", "The 3 Kings"),
        ("Thursday, September 24, 2026 7:30 PM", None, None),
        ("2026-09-24T19:30:00Z", None, None),
    ],
)
def test_a_heading_gives_its_number_date_and_title(read, heading, session, title):
    (row,) = read("xp", f"Name\t{heading}\nIara\t5\n", "year=2026")["rows"]
    assert (row["date"], row.get("session"), row.get("title")) == ("2026-09-24", session, title)


def test_a_long_break_between_dates_with_no_year_is_asked_about(read):
    content = "Name,13/01,20/01,15/11\nIara,1,2,3\n"
    (question,) = read("xp", content, "year=2026")["questions"]
    assert question["answers"] == {"2025": "Nov 15, 2025", "2026": "Nov 15, 2026"}
    assert ledger(read("xp", content, "year=2026", "year-D1=2026"))[2][1] == "2026-11-15"


def test_a_two_digit_year_may_come_first(read):
    (question,) = read("xp", "Name,Date,XP\nIara,26/03/12,5\n")["questions"]
    assert question["answers"] == {"day-first": "Mar 26, 2012", "year-first": "Mar 12, 2026"}


def test_any_date_can_be_retyped(read):
    assert ledger(read("xp", XP_GRID, "cell-C1=20/03/2026"))[3] == ("Zé Trovão", "2026-03-20", 8)
    assert ledger(read("xp", "Personagem;19/03\nIara;5\n", "cell-B1=19/03/2026")) == [
        ("Iara", "2026-03-19", 5)
    ]
    with pytest.raises(CommandError, match="“soon”: Write a date"):
        read("xp", XP_GRID, "cell-C1=soon")


@pytest.mark.parametrize("day", ["31/02/2026", "soon", "#REF!"])
def test_a_date_that_is_none_is_asked_for(read, day):
    content = XP_LIST.replace("2026-03-19", day)
    assert [each["id"] for each in read("xp", content)["questions"]] == ["cell-B4"]
    assert ledger(read("xp", content, "cell-B4=2026-03-19")) == LEDGER


def test_sessions_with_no_dates_come_in_after_one_question(read):
    assert [each["id"] for each in read("xp", tables.XP_NO_DATES)["questions"]] == ["dates"]
    today = timezone.localdate()
    first, second = str(today - timedelta(7)), str(today)
    result = read("xp", tables.XP_NO_DATES, "dates=weekly")
    assert [tuple(row.values()) for row in result["rows"]] == [
        ("Bruma", first, 3, "1", "The toll gate"),
        ("Tico", first, 2, "1", "The toll gate"),
        ("Bruma", second, 5, "2", "Bandits"),
        ("Tico", second, 4, "2", "Bandits"),
        ("Bruma", second, 1, "adjustment", "Good map"),
    ]


def test_a_lists_totals_are_checked_and_can_be_made_up(read):
    (question,) = read("xp", tables.XP_BONUS)["questions"]
    assert question["question"] == "Tico's total says 27, but the awards add up to 7."
    assert question["answers"]["adjust"] == "Bring in the other 20 as an adjustment"
    awards = [("Bruma", "2026-09-13", 5), ("Bruma", "2026-09-20", 5), ("Tico", "2026-09-20", 7)]
    assert ledger(read("xp", tables.XP_BONUS, "total-E5=awards")) == awards
    made_up = read("xp", tables.XP_BONUS, "total-E5=adjust")
    assert ledger(made_up) == [*awards, ("Tico", "2026-09-20", 20)]


@pytest.mark.parametrize(
    ("content", "question"),
    [
        (XP_GRID.replace(";12\n", ";13\n"), "Iara's total says 13, but the awards add up to 12."),
        (XP_GRID + "Total;14;9;7;29\n", "The total says 9, but the awards add up to 8."),
        (XP_LIST + "Total,,30\n", "The total says 30, but the awards add up to 29."),
        (
            tables.XP_BONUS.replace(",9\n", ",8\n").replace("27", "7"),
            "The total says 8, but the awards add up to 9.",
        ),
    ],
)
def test_a_wrong_total_is_pointed_out(read, content, question):
    assert [text for _, _, text in asked(read("xp", content))] == [question]


@pytest.mark.parametrize(
    "content",
    [
        "Date,Iara,Recap\n2026-03-12,5,3 goblins died\n",
        "Date,Iara\n2026-03-12,5.00E+00\n",
        "Date,XP (Iara),XP (Zé)\n2026-03-12,5,\n",
        "Date,Iara,S7\n2026-03-12,5,\n",
        "Date,Title,Iara\n2026-03-12,Start,5\n",
    ],
)
def test_a_column_is_a_characters_if_it_holds_xp(read, content):
    result = read("xp", content)
    assert ledger(result) == [("Iara", "2026-03-12", 5)]
    assert "session" not in result["rows"][0]


@pytest.mark.parametrize(
    "content",
    [
        "Name,2026-03-12,2026-03-12\nIara,3,4\n",
        "Date,Iara,Notes\n2026-03-12,3,morning\n2026-03-12,4,evening\n",
    ],
)
def test_a_date_that_a_grid_has_twice_is_asked_about(read, content):
    assert [text for _, _, text in asked(read("xp", content))] == [
        "Iara has XP twice on Mar 12, 2026."
    ]


def test_a_session_is_one_whether_a_row_gives_its_number_or_its_date(read):
    content = "Name,Date,XP,Session\nA,2026-03-12,3,1\nB,2026-03-12,3,\nA,2026-03-19,1,2\nC,,2,1\n"
    assert [row["session"] for row in read("xp", content)["rows"]] == ["1", "1", "2", "1"]


def test_a_total_may_add_up_its_own_row(read):
    content = "Date,Name,XP,Bonus,Total\n2026-03-12,Iara,3,1,4\n2026-03-19,Iara,3,2,5\n"
    assert sum(xp for _, _, xp in ledger(read("xp", content))) == 9


def test_a_row_that_looks_like_headings_can_be_read_as_a_row(read):
    content = "Name,Kind,Attack\nShield,defense,\nAxe,blade,3\n"
    assert [each["id"] for each in read("weapons", content)["questions"]] == ["headings"]
    assert len(armoury(read("weapons", content, "headings=one"))) == 2


def test_xp_for_everyone_cannot_multiply_past_the_limit(read):
    names = "".join(f"N{n},2026-03-12,1\n" for n in range(250))
    with pytest.raises(CommandError, match="at most 50000 awards"):
        read("xp", "Name,Date,XP\n" + "All,2026-03-19,1\n" * 250 + names, "everyone-C2=table")


def test_of_two_good_tabs_neither_is_read_unasked(read):
    content = tables.xlsx(
        Melee=[["Name", "Attack"], ["Axe", 8]],
        Rules=[["Read this first"]],
        Ranged=[["Name", "Attack", "Weight"], ["Sling", 2, 1]],
    )
    result = read("weapons", content)
    assert (result["rows"], list(result["questions"][0]["answers"])) == ([], ["Melee", "Ranged"])
    assert armoury(read("weapons", content, "tab=Melee")) == [("Axe", 8, 0, "0", None)]


def test_a_stray_quotation_mark_swallows_no_rows(read):
    rows = read("weapons", tables.STRAY_QUOTES)["rows"]
    assert [(row["name"], row["notes"]) for row in rows] == [
        ("Hunter's bow", '"Old faithful'),
        ("King's axe", "heavy"),
        ("Quiver", 'holds 6" arrows'),
    ]


def test_two_stray_quotation_marks_that_make_a_valid_cell_are_asked_about(read):
    content = tables.STRAY_QUOTES.replace(" arrows", "")
    assert [each["id"] for each in read("weapons", content)["questions"]] == ["quotes"]
    assert len(armoury(read("weapons", content, "quotes=rows"))) == 3


def test_a_note_of_several_lines_stays_one_cell_even_beside_a_stray_mark(read):
    content = 'Name,Attack,Notes\nAxe,8,"Old, heavy\nand blunt"\n'
    assert [row["notes"] for row in read("weapons", content)["rows"]] == ["Old, heavy\nand blunt"]
    rows = read("weapons", content + 'Bow,5,"Old faithful\nSling,2,\n')["rows"]
    assert [row["notes"] for row in rows] == ["Old, heavy\nand blunt", '"Old faithful', ""]


def test_apostrophes_are_only_text(read):
    content = "Name\tAttack\tNotes\n'Ol Betsy\t5\tthe twins'\nKing's axe\t8\t'heavy'\n"
    assert [row["name"] for row in read("weapons", content)["rows"]] == ["'Ol Betsy", "King's axe"]


WORKBOOKS = {"XLSX": lambda rows: tables.xlsx(Tab=rows), "ODS": tables.ods}


@pytest.mark.parametrize("save", WORKBOOKS.values(), ids=WORKBOOKS)
def test_a_formula_with_no_saved_result_is_no_absence(read, save):
    content = save([["Name", date(2026, 3, 12), date(2026, 3, 19)], ["Iara", 5, "=2+2"]])
    ((row, _, text),) = asked(read("xp", content))
    assert (row, text[:41]) == (2, "This formula was saved without its result")
    assert ledger(read("xp", content, "cell-C2=4"))[1] == ("Iara", "2026-03-19", 4)


@pytest.mark.parametrize(
    ("saved", "cell", "weight"),
    [
        ("XLSX", (300, '0" g"'), "0.3"),
        ("XLSX", (300, r"#,##0\ \g"), "0.3"),
        ("XLSX", (300, '0.0," kg"'), "0.3"),
        ("XLSX", (1.125, '0.000" kg"'), "1.125"),
        ("XLSX", (300, "[Red]#,##0.00_)"), "300"),
        ("ODS", (300, "300 g"), "0.3"),
        ("ODS", (1.125, "1,125 kg"), "1.125"),
    ],
)
def test_a_unit_in_the_number_format_counts(read, saved, cell, weight):
    content = WORKBOOKS[saved]([["Name", "Weight"], ["Sling", cell]])
    assert armoury(read("weapons", content))[0][3] == weight


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
@pytest.mark.parametrize(
    "name", ["Luís", "Ângela", "Widow’s", "Érica", "Zé", "João", "Foice—curta"]
)
def test_a_short_file_is_read_rightly_or_a_name_is_shown_both_ways(read, name, encoding):
    content = f"Name,Date,XP\n{name},2026-03-12,5\n".encode(encoding)
    result = read("xp", content)
    for question in result["questions"]:
        (answer,) = (key for key, word in question["answers"].items() if word == name)
        result = read("xp", content, f"encoding={answer}")
    assert ledger(result) == [(name, "2026-03-12", 5)]


@pytest.mark.parametrize("name", ["Facão", "Lança"])
def test_a_short_file_that_can_be_spelled_only_one_way_asks_nothing(read, name):
    result = read("weapons", f"Nome;Peso\n{name};1\n".encode("cp1252"))
    assert ([row["name"] for row in result["rows"]], result["questions"]) == ([name], [])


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


def test_a_column_of_prices_in_cents_says_so_in_its_heading(db, read):
    assert read("weapons", "Name,Price (cents)\nSling,250\n")["rows"][0]["price"] == "2.50"
