"""Every action, called directly by every role, as an import or a queued command would call it."""

import inspect
from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404
from django.urls import get_resolver

from campaigns.journal.actions import ACTIONS
from campaigns.journal.models import Action
from campaigns.library.services.editing import add_entry, edit_entry
from campaigns.library.services.entries import save_entry
from campaigns.library.services.proposals import discard
from campaigns.models import Member
from campaigns.sessions.ledger.services import adjust_xp
from characters.profile.notebooks import PRIVATE
from fenaria.calendars import reminders  # noqa: F401
from rules.fenaria.entries import Extension
from rules.messages import Refusal
from tests.imperial_cast import imperial_table

assert get_resolver().url_patterns  # which imports every action but the background's
SERVICES = [each for each in ACTIONS if not each.__module__.startswith(("tests", "test_"))]

# An action that is not named here must be for referees.
FOR_SPECTATORS = {
    *("_arrive", "leave", "_withdraw", "rename_seat", "_move_seat", "_ask", "_take", "give_back"),
}
FOR_PLAYERS = {
    *("add_page", "edit_page", "restore_revision", "reveal_page", "hide_page", "delete_page"),
    *("save_draft", "discard_draft", "add_step", "edit_step", "tick_step", "move_step_up"),
    *("delete_step", "set_quest_state"),
    *("undo", "redo", "add_entry", "edit_entry", "save_entry", "discard", "claim", "bring"),
    *(
        "start_draft",
        "save_build",
        "surprise",
        "restore_choices",
        "finish",
        "request_rebuild",
        "withdraw",
    ),
    *("level_up", "raise_score", "write_notes", "set_portrait", "share", "revoke", "update_story"),
    *("retire", "mark_dead", "bring_back", "delete_character", "give_money", "spend", "split"),
    *("buy", "add_one_off", "give_item", "sell", "drop", "equip", "unequip", "carry"),
    *("attack", "ready_counterattack", "take_other_action", "end_turn", "hurt", "heal", "cure"),
    *("rest", "rest_alone", "suffer_overload", "roll_vitality", "set_condition", "roll_test"),
    *("answer", "write_recap_note", "remove_recap_note"),
    *("use_feat", "answer_call", "apply_edge", "make_check", "use_action", "roll_ending"),
    *("adjust_resource", "learn", "forget", "set_look", "start_from"),
    *("add_picture", "edit_picture", "set_picture_hidden", "delete_picture", "save_pin"),
    *("delete_pin", "set_page_picture", "upload_page_picture"),
    *("count", "add_another", "rename_companion", "ride", "lose_companion"),
    *("send_message", "draw_from_table", "edit_message", "delete_message", "show_message"),
}
FOR_THE_OWNER = {"_receive", "delete_campaign", "hand_over", "set_archived", "_announce"}
FOR_THE_OWNER |= {"_remind", "_take_up_answers"}


def who_may(name):
    if name in FOR_SPECTATORS:
        return {"owner", "referee", "player", "spectator"}
    if name in FOR_PLAYERS:
        return {"owner", "referee", "player"}
    return {"owner"} if name in FOR_THE_OWNER else {"owner", "referee"}


def lets_in(service, member):
    """An argument that no action takes shows that the call got as far as the action's body."""
    with pytest.raises((TypeError, PermissionDenied, Http404)) as raised:
        service(member, nothing_takes_this=True)
    return "nothing_takes_this" in str(raised.value)


def test_each_action_lets_in_its_roles_and_no_others(table):
    members = {
        "owner": table.referee.member,
        "referee": table.seat("Rita", "referee").member,
        "player": table.ana.member,
        "spectator": table.spectator.member,
        "removed": table.bia.member,
        "viewed as": table.ana.member,
    }
    Member.objects.filter(id=table.bia.seat_id).update(user=None)
    members["viewed as"].watched = True

    wrong = {}
    for service in SERVICES:
        let_in = {role for role, member in members.items() if lets_in(service, member)}
        if let_in != who_may(service.__name__):
            wrong[f"{service.__module__}.{service.__name__}"] = let_in
    assert wrong == {}
    assert {*FOR_SPECTATORS, *FOR_PLAYERS, *FOR_THE_OWNER} <= {each.__name__ for each in SERVICES}


def test_a_spectator_who_reaches_an_xp_adjustment_is_not_obeyed(prepared):
    with pytest.raises(PermissionDenied):
        adjust_xp(prepared.spectator.member, prepared.brisa.id, 5, "For me")
    assert prepared.sheet(prepared.brisa).xp == 0


NAMES_A_CHARACTER = {"character_id", "holder_id", "giver_id", "who"}
NOT_ONES_OWN_YET = {"claim", "bring"}  # each has its own rule, and its own tests
ARGUMENTS = {"amount": Decimal(1), "notebook": PRIVATE, "name": "Rope", "to": "stash"}


def outcome(service, member, character):
    arguments = {}
    for name, parameter in list(inspect.signature(service).parameters.items())[1:]:
        if name in NAMES_A_CHARACTER:
            several = "Sequence" in str(parameter.annotation)
            arguments[name] = [character.id] if several else character.id
        elif parameter.default is parameter.empty:
            arguments[name] = ARGUMENTS.get(name, "")
    try:
        with transaction.atomic():
            return service(member, **arguments)
    except Exception as error:
        return type(error)


def test_no_player_acts_for_another_players_character(prepared):
    imperial = imperial_table()
    tried = {}
    for service in SERVICES:
        name, parameters = service.__name__, inspect.signature(service).parameters
        if name in FOR_PLAYERS - NOT_ONES_OWN_YET and NAMES_A_CHARACTER & parameters.keys():
            table, anas = prepared, prepared.brisa
            if "imperial" in service.__module__:
                table, anas = imperial, imperial.basalt
            tried[f"{service.__module__}.{name}"] = outcome(service, table.bia.member, anas)
    assert len(tried) >= 40
    assert {name: got for name, got in tried.items() if got is not PermissionDenied} == {}
    assert not Action.objects.exists()


def test_no_player_rewrites_an_approved_entry_or_another_players_proposal(prepared):
    table, bia = prepared, prepared.bia.member
    add_entry(table.ana.member, Extension(key="knots", name="Knots"), [])
    library = dict(table.library)
    for entry in (library["knots"], library["duelist"]):
        mine = entry.replace(description="Mine now")
        for service, *arguments in (
            (save_entry, mine),
            (add_entry, mine, []),
            (edit_entry, mine, [], "", {}),
            (discard, entry.key),
        ):
            with pytest.raises((PermissionDenied, Http404, Refusal)):
                service(bia, *arguments)
    assert dict(table.library) == library
