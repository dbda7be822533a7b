import json
from datetime import date, timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from campaigns.journal.models import Action
from campaigns.sessions.ledger.models import Award, Correction
from campaigns.sessions.ledger.services import adjust_xp
from characters.selectors import characters_of
from fenaria.transfer import limits
from fenaria.transfer.spreadsheets.services import import_table
from fenaria.transfer.spreadsheets.sources import from_text
from fenaria.transfer.spreadsheets.xp.plan import XP
from rules.fenaria.entries import Weapon
from tests.campaigns.journal.acting import undo_latest
from tests.cast import Table
from tests.fenaria.transfer import tables
from tests.fenaria.transfer.tables import WEAPONS, XP_GRID, upload
from tests.games import SYSTEMS

CREATE_BOTH = {"who-ze_trovao": "create", "who-iara": "create"}


def review(table, kind, content):
    page = table.referee.get(table.url(f"import_{kind}"))
    return page.press("Read the table", file=upload(content))


def weapons(table):
    return {weapon.name: weapon for weapon in table.library.of(Weapon)}


def totals(table):
    return {character.name: character.xp for character in characters_of(table.campaign)}


def test_weapons_are_shown_then_imported_once_and_can_be_undone(table):
    before = weapons(table)
    page = review(table, "weapons", tables.WEAPONS_FROM_EXCEL)
    assert "Facão Attack +5 · blade · 0.6 kg · $2.50 new" in page
    assert weapons(table) == before

    page.press("Import")
    page.press("Import")
    assert len(weapons(table)) == len(before) + 4
    assert weapons(table)["Widow's Needle"].description == "poisons"

    again = review(table, "weapons", WEAPONS)
    assert "Already here: 4" in again
    again.press("Import")
    assert Action.objects.count() == 1
    undo_latest(table)
    assert weapons(table) == before


def test_pasted_cells_with_open_questions_import_nothing(table):
    page = table.referee.get(table.url("import_weapons"))
    page = page.press("Read the table", cells=(tables.UNCLEAR + "Funda;;1;1\n").replace(";", "\t"))
    refused = page.press("Import", {"mark-C": "point"})
    assert (refused.status, "Funda" in weapons(table)) == (422, False)
    assert "Answer the questions first" in refused

    refused.press("Import", {"raises-B2-1": "attack"})
    assert str(weapons(table)["Aríete"].weight) == "1.25"


def test_a_column_can_be_corrected_before_the_import(table):
    page = review(table, "weapons", "Thing,Oomph\nAxe,6\n")
    assert "No column is read as “Name”" in page
    page = page.press("Read it again", {"column-A": "name", "column-B": "defense"})
    assert "Axe Defense +6" in page
    assert "Axe" not in weapons(table)


@pytest.mark.parametrize(("answer", "attack"), [("keep", 10), ("replace", 12)])
def test_a_weapon_that_differs_is_named_and_keeps_what_the_table_leaves_out(
    prepared, answer, attack
):
    page = review(prepared, "weapons", "Name,Attack\nWIDOW'S NEEDLE,12\n")
    assert "Attack +10 → Attack +12" in page
    page.press("Import", existing=answer)
    needle = prepared.library["needle"]
    assert (needle.effects[0].amount, needle.effects[1].entry) == (attack, "poisoned")
    assert (needle.hidden, str(needle.weight)) == (True, "0.3")


def test_a_bad_file_is_explained_beside_its_field(table):
    assert "The workbook is damaged" in review(table, "xp", b"PK\x03\x04 and no more")
    assert table.referee.get(table.url("import_xp")).press("Read the table").status == 422


def test_an_imperial_campaign_has_no_weapons_to_import(db):
    table = Table("imperial")
    assert table.referee.get(table.url("import_weapons")).status == 404


@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_xp_finds_its_characters_or_creates_them_once(db, system):
    table = Table(system)
    table.add(table.ana, "ZE  trovao", status="draft")
    page = review(table, "xp", XP_GRID)
    assert "Nobody here is called Iara." in page
    page.press("Import", {"who-iara": "create"})
    assert totals(table) == {"ZE  trovao": 17, "Iara": 12}
    assert (table.campaign.sessions.count(), Award.objects.count()) == (3, 5)

    review(table, "xp", tables.XP_LIST).press("Import")
    assert Action.objects.count() == 1
    undo_latest(table)
    assert (totals(table), table.campaign.sessions.count()) == ({"ZE  trovao": 0}, 0)


def test_an_unknown_name_can_be_somebody_already_here(prepared):
    answers = {"who-ze_trovao": prepared.brisa.id, "who-iara": "skip"}
    page = review(prepared, "xp", XP_GRID.replace("Personagem", "Herói"))
    assert "Brisa" in page.press("Read it again", answers).part("#read")
    page.press("Import", answers)
    assert totals(prepared) == {"Brisa": 17, "Ilse": 0}


def test_an_award_above_the_maximum_keeps_its_session_and_the_excess_is_an_adjustment(prepared):
    for xp, answers in ((15, {}), (15, {}), (12, {"existing": "replace"})):
        review(prepared, "xp", f"Name,Date,XP\nBrisa,2026-03-12,{xp}\n").press("Import", answers)
    label, day = "Imported award · 2026-03-12", date(2026, 3, 12)
    assert list(Award.objects.exclude(session=None).values_list("session__date", "xp")) == [
        (day, 9)
    ]
    adjustments = Award.objects.filter(session=None).values_list("created__date", "xp", "note")
    assert sorted(adjustments) == [(day, -3, label), (day, 6, label)]


@pytest.mark.parametrize(("xp", "note"), [(15, "So brave"), (2, "Bonus: So brave")])
def test_the_note_on_an_award_or_a_bonus_is_kept_and_stays_private(prepared, xp, note):
    review(prepared, "xp", f"Name,Date,XP,Note\nBrisa,2026-03-12,{xp},{note}\n").press("Import")

    def read_by(person):
        return "".join(person.get(prepared.url(page)).html for page in ("history", "ledger_csv"))

    assert "So brave" in read_by(prepared.ana)
    assert "So brave" not in read_by(prepared.bia)


def create_all(page):
    return {each["name"]: "create" for each in page.select("[value=create]")}


def import_xp(table, content, *rounds):
    """Answer each round of questions, create whoever is unknown, and import."""
    page = review(table, "xp", content)
    for answers in rounds:
        page = page.press("Read it again", answers)
    page = page.press("Import", create_all(page))
    assert page.status == 200
    return page


def sessions(table):
    return [
        (str(each.date), each.title, dict(each.awards.values_list("character__name", "xp")))
        for each in table.campaign.sessions.all()
    ]


def test_a_grid_with_no_years_keeps_every_session(table):
    import_xp(table, tables.XP_NO_YEAR, {"year": "2025"})
    assert totals(table) == {"Bruma": 21, "Luís": 12, "Óscar": 11}
    assert sessions(table)[2] == ("2025-09-24", "", {"Bruma": 9, "Luís": 7})


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("content", "answers", "expected", "played"),
    [
        (tables.XP_NO_DATES, {"dates": "weekly"}, {"Bruma": 9, "Tico": 6}, 2),
        (tables.XP_NO_DATES, {"dates": "today"}, {"Bruma": 9, "Tico": 6}, 2),
        (tables.XP_BONUS, {"total-E5": "adjust"}, {"Bruma": 10, "Tico": 27}, 2),
        ("Name,Total\nBruma,31\nTico,0\n", {}, {"Bruma": 31, "Tico": 0}, 0),
        ("Name,XP\nBruma,3\nTico,0\n", {"meaning": "session"}, {"Bruma": 3, "Tico": 0}, 1),
        ("Name,13/03/2026,Bonus\nBruma,3,2\n", {}, {"Bruma": 5}, 1),
        ("Name,Date,XP,Why\nBruma,2026-03-13,2,bonus\n", {}, {"Bruma": 2}, 0),
    ],
    ids=["weekly", "today", "made up", "totals", "one session", "bonus column", "bonus row"],
)
def test_xp_comes_in_once_and_one_undo_takes_it_back(
    db, system, content, answers, expected, played
):
    table = Table(system)
    for _ in range(2):
        import_xp(table, content, answers)
        assert (totals(table), len(sessions(table))) == (expected, played)
    assert Action.objects.count() == 1
    undo_latest(table)
    assert (totals(table), sessions(table)) == ({}, [])


def test_a_table_with_no_dates_can_be_imported_again_when_it_has_grown(table):
    import_xp(table, tables.XP_NO_DATES, {"dates": "weekly"}, {"cell-A2": "2026-03-12"})
    grown = tables.XP_NO_DATES + "3,The mill,2,2\nBonus,Good map,2,\n"
    import_xp(table, grown, {"dates": "numbered"}, {"existing": "replace"})
    assert totals(table) == {"Bruma": 13, "Tico": 8}
    assert sessions(table)[0] == ("2026-03-12", "The toll gate", {"Bruma": 3, "Tico": 2})
    assert [title for _, title, _ in sessions(table)[1:]] == ["Bandits", "The mill"]


def test_a_long_account_of_a_session_becomes_its_recap(prepared):
    story = "They came to the ford. " * 10 + "It rained."
    import_xp(prepared, f"Date,What happened,Brisa\n2026-03-12,{story},4\n")
    assert list(prepared.campaign.sessions.values_list("title", "recap")) == [("", story)]


def test_a_total_brings_a_character_up_to_it_if_the_referee_says_so(prepared):
    prepared.award({prepared.brisa: 6})
    page = review(prepared, "xp", "Name,Total\nBrisa,20\n")
    assert page.press("Import").status == 422
    page.press("Import", existing="replace")
    assert totals(prepared)["Brisa"] == 20


def test_what_was_made_up_in_one_language_is_known_in_the_other(table):
    import_xp(table, tables.XP_BONUS, {"total-E5": "adjust"})
    with translation.override("pt-br"):
        assert (
            import_table(
                table.referee.member, XP, from_text(tables.XP_BONUS), {"total-E5": "adjust"}
            )
            == 0
        )


def test_xp_for_nobody_in_particular_goes_to_the_party(prepared):
    import_xp(prepared, "Date,XP\n2026-03-12,4\n2026-03-19,3\n", {"everyone-B2": "party"})
    assert totals(prepared) == {"Brisa": 7, "Ilse": 7}


def test_the_preview_shows_the_resulting_totals_and_takes_another_date(prepared):
    prepared.award({prepared.brisa: 6}, date(2026, 1, 8))
    page = review(prepared, "xp", "Name,Date,XP\nBrisa,2026-03-12,8\nIlse,2026-03-12,1\n")
    assert "Brisa 6 → 14 XP" in page.part("#resulting-xp")
    page = page.press("Read it again", {"cell-B2": "soon"})
    assert "“soon”: Write a date" in page.part("#obstacle")
    assert page.press("Import").status == 422
    page.press("Import", {"cell-B2": "13/03/2026"})
    assert sessions(prepared)[1] == ("2026-03-13", "", {"Brisa": 8, "Ilse": 1})


def test_a_tab_is_chosen_on_the_page(table):
    content = tables.xlsx(A=[["Name", "Attack"], ["Axe", 8]], B=[["Defense", "Name"], [6, "Lid"]])
    page = review(table, "weapons", content)
    assert page.press("Import").status == 422
    page.press("Read it again", tab="B").press("Import")
    assert (weapons(table)["Lid"].effects[0].value, "Axe" in weapons(table)) == ("defense", False)


def test_a_change_made_while_the_import_was_planned_is_taken_into_account(prepared):
    def plan_and_be_overtaken(member, reading):
        plan = XP.plan(member, reading)
        if not prepared.campaign.sessions.exists():
            prepared.award({prepared.brisa: 8})
        return plan

    source = from_text("Name,Date,XP\nBrisa,2026-03-12,8\nIlse,2026-03-12,1\n")
    overtaken = XP._replace(plan=plan_and_be_overtaken)
    assert import_table(prepared.referee.member, overtaken, source, {}) == 1
    assert sessions(prepared) == [("2026-03-12", "", {"Brisa": 8, "Ilse": 1})]


def test_a_longer_table_takes_no_more_queries(prepared):
    def queries(year, n):
        days = (date(year, 1, 1) + timedelta(each) for each in range(n))
        rows = "".join(f"{day},12,1\n" for day in days)
        with CaptureQueriesContext(connection) as captured:
            import_table(prepared.referee.member, XP, from_text(f"Date,Brisa,Ilse\n{rows}"), {})
        return len(captured)

    queries(2023, 1)
    assert queries(2024, 2) == queries(2025, 30)  # rows are sent 100 at a time


def test_a_different_award_is_corrected_only_if_the_referee_says_so(prepared):
    prepared.award({prepared.brisa: 6, prepared.ilse: 4})
    page = review(prepared, "xp", "Name,Date,XP\nBrisa,2026-03-12,8\nIlse,2026-03-12,4\n")
    assert "6 → 8 XP" in page
    assert page.press("Import").status == 422
    page.press("Import", existing="replace")
    assert totals(prepared) == {"Brisa": 8, "Ilse": 4}
    assert (Correction.objects.count(), prepared.campaign.sessions.count()) == (1, 1)


def test_a_refusal_part_way_leaves_nothing(table):
    content = "Name,Date,XP\nIara,2026-03-12,5\nIara,2026-03-19,-9\n"
    assert "XP must stay from 0" in review(table, "xp", content).press("Import", CREATE_BOTH)
    assert (totals(table), table.campaign.sessions.count()) == ({}, 0)


def test_more_than_one_action_should_write_is_refused_before_it_starts(prepared, monkeypatch):
    monkeypatch.setattr(limits, "LEDGER_ROWS", 10)
    page = review(prepared, "xp", "Name,Date,Session,XP\n" + "Brisa,2026-03-12,ajuste,1\n" * 11)
    assert "One import adds at most 10" in page.part("#obstacle")
    assert "at most 2000 entries" in review(prepared, "weapons", "Name,Attack\n" + "Axe,1\n" * 2001)


def test_a_day_that_has_not_come_is_pointed_out(prepared):
    page = review(prepared, "xp", "Name,Date,XP\nBrisa,2126-03-12,5\n")
    assert "Mar 12, 2126 has not come yet." in page


@pytest.fixture
def played(prepared):
    table = prepared
    formula, twin = table.add(None, "=1+1", status="draft"), table.add(None, "Ilse", status="draft")
    table.award({table.brisa: 6, table.ilse: 0, formula: 3}, title='-The "Ford"; part 1')
    table.award({table.brisa: 2, twin: 9})
    table.award({table.brisa: 2}, date(2026, 3, 12))
    Award.objects.filter(character=table.ilse).update(note="Kept her secret")
    adjust_xp(table.referee.member, table.brisa.id, -1, "A miscount")
    return table


def test_the_ledger_opens_in_excel_and_a_name_stays_text(played):
    content = played.referee.get(played.url("ledger_csv")).response.getvalue()
    assert content.startswith(b"\xef\xbb\xbfCharacter,Date,Session,Session title,XP,Note\r\n")
    assert b'\'=1+1,2026-03-12,1,"\'-The ""Ford""; part 1",3,\r\n' in content
    portuguese = played.referee.get(played.url("ledger_csv"), headers={"Accept-Language": "pt-br"})
    assert "Personagem;Data;Sessão;Título da sessão;XP;Nota\r\n" in portuguese.html
    assert ";2026-03-12;1;" in portuguese.html
    assert ";ajuste;;-1;A miscount" in portuguese.html


def test_the_ledger_is_in_the_language_that_its_link_names(played):
    address = played.url("ledger_csv")
    assert "Personagem;Data;" in played.referee.get(f"{address}?language=pt-br").html
    assert "Character,Date," in played.referee.get(f"{address}?language=xx").html


def test_a_players_ledger_has_only_their_own_notes(played):
    assert "Kept her secret" in played.bia.get(played.url("ledger_csv")).html
    assert "Kept her secret" not in played.ana.get(played.url("ledger_csv")).html


@pytest.mark.parametrize("language", ["en", "pt-br"])
def test_the_ledger_imports_again_here_and_elsewhere(played, language):
    page = played.referee.get(played.url("ledger_csv"), headers={"Accept-Language": language})
    content = page.response.getvalue()
    assert "Already here: 7" in review(played, "xp", content).part("#go-ahead")

    other = Table(name="Another")
    page = review(other, "xp", content)
    page.press("Import", create_all(page))
    assert totals(other) == {"Brisa": 9, "Ilse (1)": 0, "=1+1": 3, "Ilse (2)": 9}
    assert other.campaign.sessions.first().title == '-The "Ford"; part 1'
    assert other.campaign.sessions.count() == 3


def test_the_command_imports_into_a_named_campaign_once_its_questions_are_answered(table, tmp_path):
    file, out = tmp_path / "xp.csv", StringIO()
    file.write_text(XP_GRID, "utf-8")
    with pytest.raises(CommandError, match="Nothing was imported"):
        call_command("import", "xp", file, "--campaign=salt road", stdout=out)
    assert [each["id"] for each in json.loads(out.getvalue())["questions"]] == list(CREATE_BOTH)

    answers = [f"--answer={key}=create" for key in CREATE_BOTH]
    call_command("import", "xp", file, "--campaign=salt road", *answers, stdout=out)
    assert totals(table) == {"Zé Trovão": 17, "Iara": 12}
    with pytest.raises(CommandError, match="There is no campaign"):
        call_command("import", "xp", file, "--campaign=Sugar Road")
