import pytest

from campaigns.journal.actions import Who, action
from campaigns.journal.audiences import EVERYONE, REFEREES, only
from campaigns.journal.models import Event
from campaigns.journal.selectors import latest_lines
from campaigns.journal.services import redo, undo
from tests.campaigns.journal.acting import change, latest


def people(table):
    return {"Rui": table.referee, "Ana": table.ana, "Bia": table.bia, "Sol": table.spectator}


def counts(table):
    return {name: person.member.changes_seen for name, person in people(table).items()}


@pytest.mark.parametrize(
    ("audience_of", "insiders"),
    [
        (lambda table: EVERYONE, "Rui Ana Bia Sol"),
        (lambda table: REFEREES, "Rui"),
        (lambda table: only(None), "Rui"),
        (lambda table: only(table.ana.seat_id), "Rui Ana"),
        (lambda table: only(table.ana.seat_id, table.spectator.seat_id), "Rui Ana Sol"),
    ],
)
def test_an_event_and_its_undo_reach_their_audience_and_move_nobody_elses_count(
    prepared, audience_of, insiders
):
    table, audience = prepared, audience_of(prepared)
    change(table.referee.member, table.brisa, audience, damage=1)
    undo(table.referee.member, latest())
    for name, person in people(table).items():
        member, inside = person.member, name in insiders
        assert audience.visible_to(member) == inside
        assert Event.objects.visible_to(member).count() == member.changes_seen == 2 * inside
        assert ("Changed" in person.get(table.url("history"))) == inside
    assert Event.objects.public().exists() == audience.visible_to(None) == (audience == EVERYONE)


def test_only_referees_read_the_referees_detail(prepared):
    change(prepared.referee.member, prepared.brisa, damage=1)
    details = [latest_lines(each.member, 1)[0].detail for each in people(prepared).values()]
    assert details == ["the numbers", "", "", ""]


@action(Who.REFEREE)
def change_unseen(act, character):
    change(act, character, REFEREES, damage=1)
    act.refresh_pages()


def test_a_secret_move_can_refresh_every_page_with_no_line_and_so_do_its_undo_and_redo(prepared):
    table, rui = prepared, prepared.referee.member
    change_unseen(rui, table.brisa)
    undo(rui, move := latest())
    redo(rui, move)
    assert set(counts(table).values()) == {3}
    assert latest_lines(table.ana.member, 5) == []


def test_private_events_pass_from_one_seat_to_another(prepared):
    table = prepared
    change(table.referee.member, table.brisa, only(table.ana.seat_id), damage=1)
    moved = table.campaign.events.replace_reader(table.ana.seat_id, table.bia.seat_id)
    assert [line.id for line in latest_lines(table.bia.member, 5)] == moved != []
    assert latest_lines(table.ana.member, 5) == []
    table.campaign.events.replace_reader(table.bia.seat_id, None)
    assert Event.objects.get().audience == REFEREES


def test_a_secret_for_hundreds_of_seats_is_announced(prepared):
    seats = [f"{n:016x}" for n in range(500)]
    change(prepared.referee.member, prepared.brisa, only(*seats), damage=1)
    assert prepared.campaign.private_changes == dict.fromkeys(seats, 1)
