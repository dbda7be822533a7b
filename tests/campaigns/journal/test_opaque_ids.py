import re

from django.db.models import F
from django.urls import reverse

from campaigns.journal import views as history
from campaigns.journal.models import Action, Event
from campaigns.journal.opaque_ids import number_of, opaque
from campaigns.sessions.ledger.services import adjust_xp
from campaigns.table.services.moves import hurt
from campaigns.table.talk import views as log
from campaigns.table.talk.services import send_message
from fenaria.games.fenaria.rolls.services import roll_test
from rules.fenaria.attempts import Terms
from tests.campaigns.table.tv import tv_address

FAR = 918_273_000  # so that no other number on a page is like an id


def test_only_this_site_can_read_or_write_one(settings):
    written = {number: opaque(number) for number in (0, 1, 2, 2**50)}
    assert all(number_of(text) == number for number, text in written.items())
    assert [number_of(text) for text in ("", "1", written[1][:8] + written[2][8:])] == [None] * 3
    assert number_of(written[1], "event") is None
    settings.SECRET_KEY = "another site's"
    assert number_of(written[1]) is None


def test_no_page_holds_the_number_of_an_action_or_an_event(prepared, monkeypatch):
    table, brisa = prepared, prepared.brisa
    monkeypatch.setattr(history, "PAGE", 1)
    monkeypatch.setattr(log, "PAGE", 1)
    send_message(table.bia.member, "Hello")
    tv = tv_address(table)
    adjust_xp(table.referee.member, brisa.id, 1)
    roll_test(table.ana.member, [brisa.id], Terms(value="body"))
    hurt(table.ana.member, brisa.id, 1)
    for model, column in ((Action, "id"), (Event, "action_id"), (Event, "id")):
        model.objects.update(**{column: F(column) + FAR})

    routes = ("party", "table", "history", "table_log")
    for address in (*map(table.url, routes), table.url("sheet", brisa), reverse("inbox"), tv):
        page = table.ana.get(address)
        assert (page.status, re.findall(r".{0,40}918273\d{3}", page.html)) == (200, [])


def test_a_plain_number_opens_only_the_history_that_the_first_release_wrote(prepared):
    table = prepared
    for xp in (1, 2, 3, 4):
        adjust_xp(table.referee.member, table.brisa.id, xp)
    _, released, _, latest = Event.objects.filter(topic="xp").order_by("id")
    Action.objects.filter(id__lte=released.action_id).update(version=1)

    def awards(before):
        page = table.ana.get(table.url("history"), {"before": before})
        return re.findall(r"by \+(\d)", " ".join(e.text() for e in page.tree.css("[data-event]")))

    assert awards(released.id) == ["1"]
    assert awards(opaque(latest.id, "event")) == ["3", "2", "1"]
    assert awards(latest.id) == awards(opaque(latest.id)) == ["4", "3", "2", "1"]
