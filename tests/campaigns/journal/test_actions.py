import threading
from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import Http404
from django.test.utils import CaptureQueriesContext

from campaigns.journal.actions import Who, action
from campaigns.journal.selectors import latest_lines
from campaigns.journal.services import undo
from campaigns.models import Member
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.ledger.services import correct_award
from campaigns.sessions.services import delete_session, end_session
from characters.gear.services.money import split_loot
from fenaria.games.fenaria.rolls.services import call_test, roll_test
from rules.fenaria.attempts import Terms
from rules.messages import Refusal
from tests.campaigns.journal.acting import CHANGED, change, latest
from tests.salt_road import BRISA


@action(Who.PLAYER)
def remove(act, row):
    act.delete(row)
    act.log_event(CHANGED())


def holding(member, token):
    member.token = token
    return member


def test_a_repeated_request_lands_once_and_gets_the_same_answer(prepared):
    ana, brisa = prepared.ana, prepared.brisa
    answers = [change(holding(ana.member, token), brisa, damage=5) for token in "aab"]
    assert answers == [5, 5, 10]


@pytest.mark.django_db(transaction=True)
def test_requests_at_once_are_applied_one_after_another(prepared):
    def hurt(token):
        change(holding(prepared.ana.member, token), prepared.brisa, damage=5)
        connection.close()

    threads = [threading.Thread(target=hurt, args=[token]) for token in "aabbcc"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert prepared.sheet(prepared.brisa).state.damage == 15


def test_a_member_removed_or_demoted_a_moment_ago_writes_nothing(prepared):
    ana, bia = prepared.ana.member, prepared.bia.member
    Member.objects.filter(id=ana.id).update(user=None)
    Member.objects.filter(id=bia.id).update(role="spectator")
    with pytest.raises(Http404):
        change(ana, prepared.brisa, damage=5)
    with pytest.raises(PermissionDenied):
        change(bia, prepared.ilse, damage=5)


def test_a_value_past_its_limit_is_a_refusal(prepared):
    with pytest.raises(Refusal, match="past a limit"):
        change(prepared.ana.member, prepared.brisa, damage=10**10)


def test_undo_needs_only_its_own_parts_to_be_as_it_left_them(prepared):
    referee, brisa = prepared.referee.member, prepared.brisa
    change(referee, brisa, damage=5)
    first = latest()
    change(referee, brisa, damage=1)
    second = latest()
    change(referee, brisa, conditions=("poisoned",))

    with pytest.raises(Refusal, match="A later change by Rui is in the way"):
        undo(referee, first)
    undo(referee, second)
    undo(referee, first)
    state = prepared.sheet(brisa).state
    assert (state.damage, state.conditions) == (0, ("poisoned",))
    with pytest.raises(Refusal, match="already undone"):
        undo(referee, first)


def test_an_award_is_not_put_back_where_another_stands_or_its_session_is_gone(prepared):
    referee, brisa = prepared.referee.member, prepared.brisa
    session = prepared.award({brisa: 6})
    correct_award(referee, session.id, brisa.id, None)
    absent = latest()
    correct_award(referee, session.id, brisa.id, 4)
    with pytest.raises(Refusal, match=r"by Rui is in the way.*absent → 4"):
        undo(referee, absent)
    assert prepared.sheet(brisa).xp == 4

    second = prepared.award({brisa: 2})
    remove(referee, second.awards.get())
    removed = latest()
    delete_session(referee, second.id)
    with pytest.raises(Refusal, match="Session 2 was deleted"):
        undo(referee, removed)
    assert prepared.sheet(brisa).xp == 4


def test_a_player_undoes_only_their_own_latest_action(prepared):
    ana, brisa = prepared.ana.member, prepared.brisa
    change(ana, brisa, conditions=("poisoned",))
    first = latest()
    change(ana, brisa, damage=5)
    assert [line.can_undo for line in latest_lines(ana, 5)] == [True, False]
    with pytest.raises(Refusal, match="only the last thing"):
        undo(ana, first)
    with pytest.raises(PermissionDenied):
        undo(prepared.bia.member, latest())
    undo(ana, latest())
    assert prepared.sheet(brisa).state.damage == 0


@pytest.mark.parametrize(
    "party_wide",
    [
        lambda referee, ids: call_test(referee, ids, Terms(value="luck")),
        lambda referee, ids: roll_test(referee, ids, Terms(value="luck")),
        lambda referee, ids: split_loot(referee, Decimal(12), ids),
        lambda referee, ids: end_session(
            referee, SessionDetails(date(2026, 3, 1)), dict.fromkeys(ids, 5)
        ),
    ],
    ids=["call", "roll", "loot", "award"],
)
def test_a_party_wide_action_and_its_undo_take_as_many_queries_for_twelve_as_for_two(
    prepared, party_wide
):
    def queries(ids):
        referee = prepared.referee.member
        with CaptureQueriesContext(connection) as made:
            party_wide(referee, ids)
            undo(referee, latest())
        return len(made)

    pair = [prepared.brisa.id, prepared.ilse.id]
    others = [prepared.add(prepared.ana, f"Twin {n}", BRISA).id for n in range(10)]
    queries(pair)
    assert queries(pair + others) == queries(pair)
