"""Rows and markup outlast the changes that leave them alone, and only those."""

from random import Random
from weakref import WeakKeyDictionary

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.test import RequestFactory

from campaigns import access
from campaigns.people.services.membership import change_role
from campaigns.sessions.ledger.services import adjust_xp
from campaigns.table.services.fights import start_fight
from campaigns.table.services.moves import hurt
from characters.builder.services import start_draft
from characters.profile.services.status import delete_character
from fenaria import fragments
from tests import crawl
from tests.cast import Table
from tests.games import SYSTEMS
from tests.pages import without_tokens
from tests.proof.planted import Planted
from tests.queries import sql_sent

BLANKS = {"amount": "7", "xp": "9", "name": "Rope", "reason": "Why not", "difficulty": "4"}
BLANKS |= {"weight": "30", "text": "A note"}


def read(person, address):
    """The page, which must be what empty caches would give."""
    page = person.get(address)
    with pytest.MonkeyPatch.context() as patch, transaction.atomic():  # in which nothing is shared
        patch.setattr(fragments, "_fragments", WeakKeyDictionary())
        assert without_tokens(person.get(address)) == without_tokens(page)
    return page


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sheet_and_home_follow_each_of_the_sheets_buttons(transactional_db, system):
    table, random, pressed = (
        Planted(system),
        Random(0),
        {("undo", ""), ("set_standing", "standing")},
    )
    table.referee.post(table.url("end_fight"), {"fight": table.campaign.fight.id})
    sheet = table.url("sheet", table.hero)
    while True:
        read(table.ana, sheet)
        read(table.ana, table.url("party"))
        offered = [e for e in crawl.buttons(table.referee.get(sheet)) if e[:2] not in pressed]
        if not offered:
            break
        route, button, address, values = random.choice(offered)
        pressed.add((route, button))
        values |= {name: text for name, text in BLANKS.items() if values.get(name) == [""]}
        assert table.referee.post(address, values).status < 500
    assert {"hurt", "add_xp", "afflict", "add_one_off"} <= {route for route, _ in pressed}


def test_the_referees_lines_follow_a_fight(transactional_db):
    table, random = Planted("fenaria"), Random(0)
    routes = ["restrain", "afflict", "hurt", "hide_npc", "set_here", "end_turn", "leave_fight"]
    page = read(table.referee, table.url("table"))
    for route in (*routes, "set_standing", "end_fight"):
        *_, address, values = random.choice([e for e in crawl.buttons(page) if e[0] == route])
        assert table.referee.post(address, values | {"amount": 1}).status == 200
        page = read(table.referee, table.url("table"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_builder_follows_each_tap(transactional_db, system):
    table, random = Table(system), Random(0)
    address = table.url("builder", table.add(table.ana, "Nia", status="draft"))
    for _ in range(10):
        page = read(table.ana, address)
        _, values = page.form("Recalculate")
        score = random.choice(page.tree.css(".stepper input")).attributes["name"]
        pick = random.choice(page.tree.css("[name=pick]")).attributes["value"]
        values |= {score: random.randint(1, 6), "name": random.choice(["Nia", "Teo"])}
        values |= {"pick": [*values.get("pick", [])[-1:], pick], "biography": f"Born to {score}"}
        assert table.ana.post(address, values).status == 200


def tables_read(person, address):
    with sql_sent() as sent:
        person.get(address)
    return " ".join(sent)


def test_a_wound_leaves_the_rolls_and_the_fight_unread_until_somebody_falls(
    transactional_db, prepared
):
    ana, sheet = prepared.ana, prepared.url("sheet", prepared.brisa)
    ana.get(sheet)
    hurt(prepared.referee.member, prepared.brisa.id, 1)
    adjust_xp(prepared.referee.member, prepared.brisa.id, 1)
    assert "play_" not in tables_read(ana, sheet)
    hurt(prepared.referee.member, prepared.brisa.id, 200)
    assert "play_storedfight" in tables_read(ana, sheet)


def test_a_move_starts_from_the_kept_party_and_leaves_it_as_it_was(transactional_db, prepared):
    referee, brisa = prepared.referee.member, prepared.brisa
    prepared.ana.get(prepared.url("table"))
    with pytest.raises(PermissionDenied):
        hurt(prepared.bia.member, brisa.id, 5)
    with sql_sent() as sent:
        hurt(referee, brisa.id, 1)
        hurt(referee, brisa.id, 2)
    assert not [sql for sql in sent if sql.startswith("SELECT") and "characters_character" in sql]
    assert prepared.sheet(brisa).state.damage == 3
    read(prepared.ana, prepared.url("table"))


def test_an_action_that_has_written_reads_the_party_afresh(transactional_db, prepared):
    start_fight(prepared.referee.member)
    prepared.ana.get(prepared.url("table"))
    delete_character(prepared.referee.member, prepared.brisa.id)
    assert list(prepared.campaign.fight.state["stances"]) == [prepared.ilse.id]


def as_a_request_reads_it(person, campaign):
    request = RequestFactory().post("/")
    request.user = person.user
    return access.own_seat(request, campaign.id)


def test_a_move_that_waited_for_a_draft_to_be_saved_puts_no_old_stamp_back(prepared):
    seat = as_a_request_reads_it(prepared.ana, prepared.campaign)
    start_draft(prepared.bia.member)
    renewed = prepared.campaign.text_stamp
    hurt(seat, prepared.brisa.id, 1)
    assert prepared.campaign.text_stamp == renewed


def test_a_role_that_is_lost_while_a_request_waits_for_the_lock_is_lost_to_it(prepared):
    seat = as_a_request_reads_it(prepared.ana, prepared.campaign)
    change_role(prepared.referee.member, seat.id, "spectator")
    with pytest.raises(PermissionDenied, match="role has changed"):
        hurt(seat, prepared.brisa.id, 1)
