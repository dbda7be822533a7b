"""Deleting a session, undoing one, and what the kept sheets say afterwards."""

from datetime import date

import pytest

from campaigns.journal.services import undo
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.ledger.services import adjust_xp, correct_award
from campaigns.sessions.services import delete_session, end_session
from fenaria.games.fenaria.levels.services import level_up
from fenaria.games.imperial.services.raises import raise_score
from rules.fenaria.advancement import NO_POINTS
from rules.messages import Refusal
from tests.imperial_cast import imperial_table


def play(table, character, xp, day):
    details = SessionDetails(date(2026, 3, day))
    return end_session(table.referee.member, details, {character.id: xp})


def page_of(table, session):
    return table.referee.get(table.url("session", session))


def test_a_deletion_that_would_leave_less_than_no_xp_says_what_to_do(prepared):
    table, brisa = prepared, prepared.brisa
    session = play(table, brisa, 5, 1)
    stale = page_of(table, session)
    adjust_xp(table.referee.member, brisa.id, -5, "A fine")
    assert "Adjust that XP first" in page_of(table, session).part("#deletion")
    refused = stale.press("Delete this session")
    assert (refused.status, "Brisa would have −5 XP" in refused) == (422, True)
    assert (table.reload(brisa).xp, table.campaign.sessions.count()) == (0, 1)


def test_an_undo_leaves_nobody_with_less_than_no_xp(prepared):
    table, brisa = prepared, prepared.brisa
    play(table, brisa, 5, 1)
    award = table.campaign.actions.latest("id")
    adjust_xp(table.referee.member, brisa.id, -5, "A fine")
    with pytest.raises(Refusal, match="Brisa would have -5 XP"):
        undo(table.referee.member, award.id)
    assert table.reload(brisa).xp == 0


@pytest.fixture
def second_level(prepared):
    """The session that took Brisa from 8 XP to 12."""
    play(prepared, prepared.brisa, 8, 1)
    return play(prepared, prepared.brisa, 4, 8)


@pytest.mark.parametrize(
    ("button", "fight", "advance"), [("Delete, and keep", 8, 4), ("Delete, and undo", 4, 0)]
)
def test_a_deletion_says_that_it_takes_a_spent_level_and_asks(
    prepared, second_level, button, fight, advance
):
    table, brisa = prepared, prepared.brisa
    stale = page_of(table, second_level)
    level_up(table.ana.member, brisa.id, NO_POINTS.replace(fight=4))
    assert "That takes away a level" in stale.press("Delete this session")

    page = page_of(table, second_level)
    assert page.part(f"#loss-{brisa.id}") == (
        "Brisa 12 → 8 XP · drops to level 1 "
        "Brisa has already spent 4 points that the lost level brought."
    )
    page.press(button)
    sheet = table.sheet(brisa)
    assert (sheet.xp, sheet["fight"], sheet.advance) == (8, fight, advance)

    undo(table.referee.member, table.campaign.actions.latest("id").id)
    sheet = table.sheet(brisa)
    assert (sheet.xp, sheet["fight"], sheet.advance) == (12, 8, 0)


def test_a_deleted_level_that_was_taken_but_not_spent_is_offered_again(prepared, second_level):
    level_up(prepared.ana.member, prepared.brisa.id, NO_POINTS)
    page_of(prepared, second_level).press("Delete this session")
    play(prepared, prepared.brisa, 4, 9)
    assert prepared.sheet(prepared.brisa).can_advance


def test_an_imperial_deletion_shows_the_debt_that_it_leaves(db):
    table = imperial_table(skill_price=4)
    session = play(table, table.basalt, 12, 1)
    raise_score(table.ana.member, table.basalt.id, "swim")
    assert "4 XP more is spent than earned" in page_of(table, session).part("#deletion")


@pytest.mark.parametrize(
    ("change", "xp"),
    [
        (lambda t, first, own: correct_award(t.referee.member, own, t.brisa.id, 1), 9),
        (lambda t, first, own: correct_award(t.referee.member, first, t.brisa.id, 9), 13),
        (lambda t, first, own: delete_session(t.referee.member, first), 4),
        (lambda t, first, own: play(t, t.brisa, 3, 2), 15),
    ],
    ids=["its own award", "an earlier award", "a deleted session", "a backdated session"],
)
def test_a_past_sheet_says_when_the_ledger_has_overtaken_it(prepared, second_level, change, xp):
    change(prepared, prepared.campaign.sessions.first().id, second_level)
    page = prepared.ana.get(prepared.url("past_sheet", prepared.brisa, second_level))
    assert f"shows 12 XP; the ledger now has {xp} XP" in page.part("#overtaken")
    assert ("That is level 1." in page) == (xp < 10)


def test_later_xp_does_not_overtake_a_past_sheet(prepared):
    table, brisa = prepared, prepared.brisa
    adjust_xp(table.referee.member, brisa.id, 2, "Before")
    session = play(table, brisa, 4, 1)
    adjust_xp(table.referee.member, brisa.id, 3, "After")
    correct_award(table.referee.member, play(table, brisa, 5, 8), brisa.id, 1)
    page = table.ana.get(table.url("past_sheet", brisa, session))
    assert (page.status, page.select("#overtaken")) == (200, [])
