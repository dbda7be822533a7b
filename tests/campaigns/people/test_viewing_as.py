import json

import pytest
from django.urls import reverse

from campaigns.journal.actions import Who, action
from campaigns.journal.audiences import REFEREES
from campaigns.journal.events import EventKind
from campaigns.live.streams import VIEWER_HEADER, Viewer
from campaigns.models import Campaign
from characters.models import Character
from tests.pages import Page
from tests.queries import sql_sent
from tests.routes import routes

WHISPERED = EventKind("play.whispered_in_a_test", "The innkeeper is the Captain")


@action(Who.REFEREE)
def whisper(act):
    act.log_event(WHISPERED(), audience=REFEREES)


def pages(table):
    """Every address of the campaign that names nothing but it and Brisa."""
    ids = {"campaign_id": table.id, "character_id": table.brisa.id}
    return [
        reverse(name, kwargs={key: ids[key] for key in keys})
        for name, keys in routes()
        if keys and set(keys) <= set(ids) and ":" not in name
    ]


def view_as(table, person=None):
    return table.referee.post(
        table.url("view_as_player"), {"seat": person.seat_id if person else ""}
    )


def seen(person, address):
    response = person.client.get(address)
    if response.status_code != 200 or "html" not in response["Content-Type"]:
        return response.status_code, response.get("Location")
    return Page(person, response).part("main, #alerts")


def test_the_referee_sees_exactly_what_the_player_sees(prepared):
    table = prepared
    Character.objects.update(referee_notes="A spy")
    whisper(table.referee.member)
    assert "Viewing as Ana" in view_as(table, table.ana)
    for address in pages(table):
        assert seen(table.referee, address) == seen(table.ana, address), address


@pytest.mark.parametrize("who", ["ana", "a new player"])
def test_looking_writes_nothing_and_posting_is_refused(prepared, who):
    table = prepared
    whisper(table.referee.member)
    table.bia.post(table.url("rename_seat"), {"nickname": "Bi"})
    view_as(table, getattr(table, who, None))
    with sql_sent() as captured:
        for address in pages(table):
            assert b"innkeeper" not in table.referee.client.get(address).getvalue()
    writes = [q for q in captured if q.startswith(("INSERT", "UPDATE", "DELETE"))]
    assert [sql for sql in writes if "cache" not in sql] == []
    assert "You are viewing as a player" in table.referee.post(table.url("leave"))


def test_the_stream_counts_only_what_the_player_may_know_until_the_referee_is_back(table):
    Campaign.objects.update(changes=3, secret_changes=2)
    page = view_as(table, table.ana)
    stream = table.referee.client.get(table.url("live"))
    assert not Viewer(*json.loads(stream[VIEWER_HEADER])).is_referee
    assert stream.content.split()[-1] == b"3"
    assert page.press("Back to refereeing").select_one("#page")["data-changes"] == "5"


def test_a_demoted_referee_no_longer_sees_through_anothers_eyes(table):
    rita = table.seat("Rita", "referee")
    rita.post(table.url("view_as_player"), {"seat": table.ana.seat_id})
    table.referee.post(table.url("change_role", rita.seat_id), {"role": "player"})
    assert "Viewing as" not in rita.get(table.url("party"))
