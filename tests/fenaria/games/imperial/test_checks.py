import pytest

from campaigns.journal.models import Action
from campaigns.journal.opaque_ids import opaque
from fenaria.games.imperial.services.checks import last_check
from tests.imperial_cast import imperial_table


@pytest.fixture
def sheet(table):
    return table.ana.get(table.url("sheet", table.basalt))


def tap(page, what, **typed):
    return page.press("Set up what is chosen", what=what, **typed)


def test_the_odds_show_before_the_roll(sheet):
    page = tap(sheet, "athletics", difficulty=4, needed=2)
    assert page.part("#odds") == (
        "3d8 68% to pass Failure: plain 13%, critical 18%, compound under 1%"
    )
    assert "2d2 0% to pass" in tap(sheet, "law").part("#odds")
    assert not Action.objects.exists()


def test_athletics_takes_an_attribute_and_any_check_a_penalty(sheet):
    page = tap(sheet, "athletics", attribute="strength", penalty=1)
    assert "7d6" in page.part("#odds")
    page = page.press("Roll", what="athletics", faces="2 2 2 2 2 2 1")
    assert "Critical failure" in page.part("#last-check")
    assert "With Strength. Penalty of 1 rank. Real dice" in page
    assert not tap(sheet, "melee").select("#attempt-attribute")


def test_app_dice_land_once_and_reach_the_shared_log(table, sheet):
    page = tap(sheet, "melee")
    page.press("Roll", what="melee")
    page.press("Roll", what="melee")
    assert len(last_check(table.basalt).roll.faces) == 7
    log = table.spectator.get(table.url("table")).part("#log")
    assert log.count("Basalt checks Melee") == 1
    assert "App dice" in log


def test_a_player_cannot_undo_a_roll(table, sheet):
    tap(sheet, "melee").press("Roll", what="melee")
    assert (
        table.ana.post(table.url("undo"), {"undo": opaque(Action.objects.get().id)}).status == 403
    )


def test_a_check_can_be_undone_after_later_ones(table, sheet):
    for skill, faces in (("athletics", "1 1 1"), ("law", "2 2"), ("commune", "4 4")):
        tap(sheet, skill).press("Roll", what=skill, faces=faces)
    page = table.referee.get(table.url("table")).press("Undo Basalt checks Law")
    assert "Undone: Basalt checks Law" in page
    assert last_check(table.basalt).skill == "commune"
    page.press("Undo Basalt checks Commune")
    assert "Compound failure" in table.ana.get(sheet.path).part("#last-check")


def test_faces_need_no_spaces_between_them(table, sheet):
    tap(sheet, "melee").press("Roll", what="melee", faces="101234510")
    assert last_check(table.basalt).roll.faces == (10, 1, 2, 3, 4, 5, 10)


@pytest.mark.parametrize("faces", ["abc", "-1", "0", "999999999", "4 4 9", "\0", "1" * 500])
def test_wrong_faces_are_explained_beside_the_field(sheet, faces):
    page = tap(sheet, "athletics").press("Roll", what="athletics", faces=faces)
    assert page.status == 422
    assert page.select("#attempt-faces-error")
    assert not Action.objects.exists()


@pytest.mark.parametrize(
    "typed",
    [{"what": "language"}, {"what": "spell:spark"}, {"difficulty": "NaN"}, {"needed": 10**30}],
)
def test_what_cannot_be_rolled_is_refused(sheet, typed):
    assert tap(sheet, "melee").press("Roll", {"what": "melee"} | typed).status == 422
    assert not Action.objects.exists()


def test_only_the_referee_rolls_in_secret_and_nobody_else_learns_of_it(table, sheet):
    theirs = table.referee.get(sheet.path)
    assert "Basalt checks Sneak" in tap(theirs, "sneak").press("Roll", what="sneak", secret="on")
    for address in (sheet.path, table.url("table")):
        seen = table.ana.get(address)
        assert "checks Sneak" not in seen
        assert not seen.select("#last-check")
    tap(sheet, "swim").press("Roll", what="swim", secret="on")
    assert "Basalt checks Swim" in table.bia.get(table.url("table"))


def test_a_sheet_of_another_system_has_no_imperial_checks(table):
    other = type(table)().prepare()
    assert (
        other.ana.post(other.url("imperial_attempt", other.brisa), {"what": "melee"}).status == 404
    )
    assert other.referee.post(other.url("imperial_refill_party")).status == 404


@pytest.mark.parametrize("faces", ["0 3 4 5 6 7 1", "0345671", "10345671", "3456710"])
def test_a_d10_that_shows_0_is_a_ten(table, sheet, faces):
    tap(sheet, "melee").press("Roll", faces=faces)
    assert sorted(last_check(table.basalt).roll.faces) == [1, 3, 4, 5, 6, 7, 10]


def test_the_working_says_when_a_die_must_beat_the_difficulty(db):
    table = imperial_table(beat_difficulty=True)
    sheet = table.ana.get(table.url("sheet", table.basalt))
    page = tap(sheet, "athletics").press("Roll", faces="4 4 5")
    assert "3d8 to beat difficulty 4, needing 1 success: 4, 4, 5 make 1 success" in page


def test_in_secret_stays_ticked_for_the_next_check_on_that_sheet(table, sheet):
    page = tap(table.referee.get(sheet.path), "sneak").press("Roll", secret="on")
    tap(tap(page, "spirit"), "swim").press("Roll")
    assert "Basalt checks" not in table.ana.get(table.url("table"))
    other = tap(table.referee.get(table.url("sheet", table.wren)), "sneak")
    assert not other.select("#attempt-secret[checked]")


def test_another_skill_starts_from_its_own_attribute_and_no_penalty(sheet):
    page = tap(tap(sheet, "athletics", attribute="strength", penalty=1, difficulty=2), "forgery")
    _, sent = page.form("Roll", "#attempt")
    assert (sent["attribute"], sent["penalty"], sent["difficulty"]) == (
        ["intelligence"],
        ["0"],
        ["2"],
    )
