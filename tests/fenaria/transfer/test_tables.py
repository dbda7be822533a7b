import json
from datetime import date
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaigns.journal.models import Action
from campaigns.journal.services import undo
from campaigns.sessions.ledger.models import Award, Correction
from campaigns.sessions.ledger.services import adjust_xp
from characters.selectors import characters_of
from rules.fenaria.entries import Weapon
from tests.cast import Table
from tests.fenaria.transfer import tables
from tests.fenaria.transfer.tables import WEAPONS, XP_GRID, upload

CREATE_BOTH = {"who-ze_trovao": "create", "who-iara": "create"}


def review(table, kind, content):
    page = table.referee.get(table.url(f"import_{kind}"))
    return page.press("Read the table", file=upload(content))


def weapons(table):
    return {weapon.name: weapon for weapon in table.library.of(Weapon)}


def totals(table):
    return {character.name: character.xp for character in characters_of(table.campaign)}


def undo_latest(table):
    undo(table.referee.member, Action.objects.latest("id").id)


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


def test_an_award_above_the_maximum_is_a_labelled_adjustment(prepared):
    for xp, answers in ((15, {}), (15, {}), (12, {"existing": "replace"})):
        review(prepared, "xp", f"Name,Date,XP\nBrisa,2026-03-12,{xp}\n").press("Import", answers)
    label = "Imported award · 2026-03-12"
    rows = Award.objects.order_by("created").values_list("session", "xp", "note")
    assert list(rows) == [(None, 15, label), (None, -3, label)]


def test_the_note_on_such_an_award_is_kept_and_stays_private(prepared):
    review(prepared, "xp", "Name,Date,XP,Note\nBrisa,2026-03-12,15,So brave\n").press("Import")
    history = prepared.url("history")
    assert "So brave" in prepared.ana.get(history)
    assert "So brave" not in prepared.bia.get(history)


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


def test_more_than_one_action_should_write_is_refused_before_it_starts(prepared):
    page = review(prepared, "xp", "Name,Date,Session,XP\n" + "Brisa,2026-03-12,ajuste,1\n" * 2001)
    assert "One import makes at most 2000" in page.part("#obstacle")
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
    assert ";2026-03-12;1;" in portuguese.html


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
    page.press("Import", {each["name"]: "create" for each in page.soup.select("[value=create]")})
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
