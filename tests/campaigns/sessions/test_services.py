from datetime import date

import pytest

from campaigns.sessions.details import SessionDetails
from campaigns.sessions.ledger.models import Award, Correction, Snapshot
from campaigns.sessions.ledger.services import adjust_xp, correct_award
from campaigns.sessions.models import GameSession
from campaigns.sessions.services import delete_session, end_session
from fenaria.games.fenaria.levels.services import level_up
from rules.fenaria.build import Attributes
from rules.messages import Refusal
from tests.campaigns.journal.acting import undo_latest
from tests.cast import Table
from tests.salt_road import BRISA

MARCH = SessionDetails(date(2026, 3, 12), "The Gate")
FOUR = Attributes(fight=1, body=2, ego=1, luck=0)


def test_undoing_the_end_of_a_session_takes_back_all_that_it_made(prepared):
    table = prepared
    end_session(table.referee.member, MARCH, {table.brisa.id: 6, table.ilse.id: None})
    assert (table.sheet(table.brisa).xp, Award.objects.count()) == (6, 1)
    undo_latest(table)
    assert not any(model.objects.exists() for model in (GameSession, Award, Snapshot))


def test_a_deleted_session_comes_back_whole(prepared):
    table, rui = prepared, prepared.referee.member
    session = end_session(rui, MARCH, {table.brisa.id: 6})
    correct_award(rui, session, table.brisa.id, 4, "Miscounted")

    def everything():
        models = (GameSession, Award, Correction, Snapshot)
        return [list(model.objects.order_by("id").values()) for model in models]

    before = everything()
    delete_session(rui, session)
    assert everything() == [[], [], [], []]
    undo_latest(table)
    assert everything() == before


@pytest.mark.parametrize("xp", [-1, 10])
def test_an_award_is_from_0_to_9(prepared, xp):
    with pytest.raises(Refusal, match="from 0 to 9"):
        end_session(prepared.referee.member, MARCH, {prepared.brisa.id: xp})
    assert not GameSession.objects.exists()


def test_another_campaigns_character_earns_nothing(prepared):
    other = Table().prepare()
    with pytest.raises(Refusal, match="not in this campaign"):
        end_session(prepared.referee.member, MARCH, {other.brisa.id: 5})


def test_xp_never_goes_below_0(prepared):
    rui, brisa = prepared.referee.member, prepared.brisa
    session = end_session(rui, MARCH, {brisa.id: 6})
    with pytest.raises(Refusal, match="must stay from 0"):
        adjust_xp(rui, brisa.id, -7, "A curse")
    adjust_xp(rui, brisa.id, -5, "A curse")
    with pytest.raises(Refusal, match="must stay from 0"):
        correct_award(rui, session, brisa.id, None)
    assert prepared.sheet(brisa).xp == 1


def test_undoing_a_correction_brings_back_the_level_up_that_it_undid(prepared):
    table, rui, brisa = prepared, prepared.referee.member, prepared.brisa
    adjust_xp(rui, brisa.id, 6, "A head start")
    session = end_session(rui, MARCH, {brisa.id: 5})
    level_up(table.ana.member, brisa.id, FOUR)
    levelled = table.sheet(brisa).build
    correct_award(rui, session, brisa.id, 3, spent="undo")
    assert table.sheet(brisa).build == BRISA
    undo_latest(table)
    assert (table.sheet(brisa).build, table.sheet(brisa).xp) == (levelled, 11)


def test_a_lost_level_that_spent_nothing_is_simply_offered_again(prepared):
    table, rui, brisa = prepared, prepared.referee.member, prepared.brisa
    adjust_xp(rui, brisa.id, 10, "A head start")
    level_up(table.ana.member, brisa.id, Attributes(fight=0, body=0, ego=0, luck=0))
    adjust_xp(rui, brisa.id, -1, "Too much", spent="ask")
    adjust_xp(rui, brisa.id, 1, "Just right")
    assert table.sheet(brisa).can_advance
