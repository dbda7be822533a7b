from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.journal.actions import Who, action
from campaigns.journal.audiences import REFEREES
from campaigns.journal.models import Action
from campaigns.journal.opaque_ids import opaque
from campaigns.journal.services import LIMITS, redo, undo
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.ledger.models import Award, Snapshot
from campaigns.sessions.ledger.services import adjust_xp
from campaigns.sessions.models import GameSession
from campaigns.sessions.services import end_session
from campaigns.table.services import moves
from campaigns.table.services.fights import start_fight
from campaigns.table.services.moves import hurt
from characters.models import Character
from rules.messages import Refusal
from tests.campaigns.journal.acting import CHANGED, change, latest


def damage(table):
    return table.sheet(table.brisa).state.damage


def buttons(page, within):
    return [" ".join(each.text.split()) for each in page.select(f"{within} button")]


def test_a_player_undoes_redoes_and_undoes_again_from_their_sheet(prepared):
    table = prepared
    change(table.ana.member, table.brisa, damage=5)
    page = table.ana.get(table.url("sheet", table.brisa))
    for press, left, offered in (("Undo", 0, "Redo"), ("Redo", 5, "Undo"), ("Undo", 0, "Redo")):
        page = page.press(press, within="#history")
        assert f"{press}ne: Changed" in page.part("#history li")
        assert (damage(table), buttons(page, "#history")) == (left, [f"{offered} Changed"])


def test_a_second_tab_neither_undoes_nor_redoes_twice(prepared):
    rui = prepared.referee.member
    change(rui, prepared.brisa, damage=5)
    wound = latest()
    with pytest.raises(Refusal, match="nothing to redo"):
        redo(rui, wound)
    undo(rui, wound)
    with pytest.raises(Refusal, match="already undone"):
        undo(rui, wound)
    redo(rui, wound)
    with pytest.raises(Refusal, match="nothing to redo"):
        redo(rui, wound)
    assert damage(prepared) == 5


def test_a_player_redoes_neither_what_the_referee_undid_nor_another_players_undo(prepared):
    table = prepared
    change(table.ana.member, table.brisa, damage=5)
    wound = latest()
    undo(table.referee.member, wound)
    assert buttons(table.ana.get(table.url("history")), "#history") == []
    with pytest.raises(Refusal, match="Ask the referee"):
        redo(table.ana.member, wound)
    with pytest.raises(PermissionDenied):
        redo(table.bia.member, wound)
    assert damage(table) == 0


def test_a_refused_redo_names_the_change_in_its_way(prepared):
    table, rui = prepared, prepared.referee.member
    change(rui, table.brisa, damage=5)
    undo(rui, wound := latest())
    change(table.ana.member, table.brisa, damage=2)
    with pytest.raises(Refusal, match=r"cannot be redone now\. A later change by Ana"):
        redo(rui, wound)


def test_redo_brings_a_session_back_exactly_with_its_awards_and_past_sheets(prepared):
    table, rui = prepared, prepared.referee.member

    def rows():
        return [
            list(each.objects.order_by("id").values()) for each in (GameSession, Award, Snapshot)
        ]

    details = SessionDetails(date(2026, 3, 5), recap="The gate held.")
    end_session(rui, details, {table.brisa.id: 6, table.ilse.id: 7})
    ended, stood = latest(), rows()
    for _ in range(2):
        undo(rui, ended)
        assert rows() == [[], [], []]
        redo(rui, ended)
        assert rows() == stood


@action(Who.REFEREE)
def add_character(act):
    act.save(Character(campaign=act.campaign, name="Ema", build={}, state={}))
    act.log_event(CHANGED())


def test_a_row_that_comes_back_keeps_the_time_it_was_made(table):
    rui = table.referee.member
    add_character(rui)
    added, made = latest(), Character.objects.get().created
    undo(rui, added)
    redo(rui, added)
    assert Character.objects.get().created == made


def test_an_undo_never_takes_later_rows_with_it(table):
    rui = table.referee.member
    add_character(rui)
    added, character = latest(), Character.objects.get()
    Character.objects.update(status="active")
    adjust_xp(rui, character.id, 3, "A fine map")
    Character.objects.update(status="draft")
    with pytest.raises(Refusal, match="A later change by Rui is in the way"):
        undo(rui, added)
    assert Award.objects.count() == 1


def test_an_undo_from_before_there_was_redo_stays_undone(prepared):
    rui = prepared.referee.member
    change(rui, prepared.brisa, damage=5)
    Action.objects.update(undone=True)
    with pytest.raises(Refusal, match="cannot be redone"):
        redo(rui, latest())


def test_a_secret_in_the_way_goes_unnamed_for_a_player(prepared):
    table = prepared
    change(table.ana.member, table.brisa, damage=5)
    wound = latest()
    change(table.referee.member, table.brisa, REFEREES, damage=1)
    with pytest.raises(Refusal, match=r"now\. What it changed has changed again since"):
        undo(table.ana.member, wound)


@action(Who.REFEREE)
def change_both(act, kept, other):
    change(act.separately(), kept, damage=1)
    change(act, other, damage=2)


def test_a_step_done_separately_stays_when_its_action_is_undone(prepared):
    table, rui = prepared, prepared.referee.member
    rui.token = "one tap"
    for _ in range(2):
        change_both(rui, table.brisa, table.ilse)
    undo(table.referee.member, latest())
    assert (damage(table), table.sheet(table.ilse).state.damage) == (1, 0)


def test_the_table_says_what_undo_and_redo_will_do(prepared):
    table, rui = prepared, prepared.referee.member
    hurt(rui, table.brisa.id, 2)
    hurt(rui, table.ilse.id, 3)
    first, second = "Brisa takes 2 damage", "Ilse takes 3 damage"
    page = table.referee.get(table.url("table"))
    assert buttons(page, "#undo-bar") == [f"Undo: {second}"]
    page = page.press("Undo")
    assert buttons(page, "#undo-bar") == [f"Undo: {first}", f"Redo: {second}"]
    page = page.press("Undo").press("Redo")
    assert buttons(page, "#undo-bar") == [f"Undo: {first}", f"Redo: {second}"]
    assert not page.select("#undo-bar .unseen")
    hurt(rui, table.brisa.id, 1)
    page = table.referee.get(table.url("table"))
    assert buttons(page, "#undo-bar") == ["Undo: Brisa takes 1 damage"]


def test_a_row_does_not_come_back_into_a_campaign_that_has_since_filled_up(table, monkeypatch):
    monkeypatch.setitem(LIMITS, Character, 1)
    rui = table.referee.member
    add_character(rui)
    undo(rui, added := latest())
    add_character(rui)
    with pytest.raises(Refusal, match="holds at most 1"):
        redo(rui, added)


def test_a_player_cannot_redo_what_the_referee_has_since_ruled_out(prepared):
    table, ana = prepared, prepared.ana
    moves.hurt(table.referee.member, table.brisa.id, 5)
    moves.rest_alone(ana.member, table.brisa.id)
    rest = table.campaign.actions.latest("id").id
    ana.post(table.url("undo"), {"undo": opaque(rest)})
    start_fight(table.referee.member)
    assert "The referee has done something since" in ana.post(
        table.url("redo"), {"redo": opaque(rest)}
    )
    assert table.sheet(table.brisa).state.damage == 5
