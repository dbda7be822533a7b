"""Pages at one table share their reads and their log's markup, and no reader can tell."""

import pytest
from django.db import transaction

from campaigns.journal.actions import Act
from campaigns.journal.audiences import EVERYONE, REFEREES, only
from campaigns.journal.models import Action, Event, Undo
from campaigns.journal.opaque_ids import opaque
from campaigns.journal.selectors import lines
from campaigns.table.scene import KINDS
from campaigns.table.selectors import LOG_LINES, SHARED_LINES, table_log
from campaigns.table.talk.models import ChatMessage
from campaigns.table.talk.selectors import latest_messages, table_talk
from fenaria import fragments
from tests.games import SYSTEMS
from tests.pages import without_tokens
from tests.proof.planted import Planted


def check_pages(table, readers):
    address = table.url("table")
    for who in readers:
        who.get(address)
    kept = [without_tokens(who.get(address)) for who in readers]
    saved = fragments._fragments.copy()
    for who, page in zip(readers, kept, strict=True):
        fragments._fragments.clear()
        with transaction.atomic():  # in which nothing is shared
            assert without_tokens(who.get(address)) == page
    fragments._fragments.update(saved)
    return kept


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_reader_gets_what_empty_caches_would_give(transactional_db, system):
    table = Planted(system)
    readers = (table.referee, table.ana, table.bia, table.spectator)
    table.ana.post(table.url("say"), {"text": "At dawn"})
    table.ana.post(table.url("say"), {"text": "Run", "to": table.bia.seat_id})
    table.ana.post(table.url("say"), {"text": "2d6", "secret": "on"})
    table.referee.post(table.url("set_here", table.hero), {"here": ""})
    before = check_pages(table, readers)

    said = table.campaign.messages.get(text="At dawn")
    rolled = table.campaign.messages.latest("at")
    table.ana.post(table.url("edit_message", said), {"text": "At dusk"})
    table.ana.post(table.url("show_message", rolled))
    table.referee.post(table.url("undo"), {"undo": opaque(Action.objects.latest("id").id)})
    for old, new in zip(before, check_pages(table, readers), strict=True):
        assert "At dawn" in old
        assert "At dusk" in new
        assert new.count(" undone") > old.count(" undone")


def test_a_change_that_nobody_is_told_of_is_still_read(transactional_db, prepared):
    prepared.ana.get(prepared.url("table"))
    act, brisa = Act(prepared.referee.member, Undo.NOBODY), prepared.reload(prepared.brisa)
    brisa.name = "Gale"
    act.save(brisa)
    act.finish("", None)
    assert "Gale" in prepared.ana.get(prepared.url("table")).html


def test_only_the_first_page_reads_the_table(transactional_db, prepared, django_assert_num_queries):
    prepared.ana.get(prepared.url("table"))
    with django_assert_num_queries(3):  # the session, the user and their seat
        prepared.bia.get(prepared.url("table"))


@pytest.mark.parametrize("secrets", [3, SHARED_LINES])
def test_secrets_push_nothing_out_of_a_players_log(prepared, secrets):
    referee, ana = prepared.referee.member, prepared.ana.member
    act = Act(referee, Undo.NOBODY)
    audiences = [EVERYONE] * LOG_LINES + [only(ana.id)] + [REFEREES] * secrets
    for audience in audiences:
        act.log_event(KINDS["play.hurt"](name="Brisa", n=1), audience=audience)
        message = ChatMessage(campaign=act.campaign, text="Hm")
        message.address_to(audience)
        message.save()
    act.finish("", None)
    for member in (referee, ana, prepared.bia.member):
        assert len(table_log(member)) == len(table_talk(member)) == LOG_LINES
        assert table_talk(member) == latest_messages(member, LOG_LINES)
        told = Event.objects.visible_to(member).filter(topic="play")
        assert table_log(member) == lines(member, told, LOG_LINES)
