import pytest
from django.urls import reverse

from campaigns.journal.events import all_kinds
from campaigns.journal.opaque_ids import opaque
from campaigns.models import Member
from campaigns.people.services.leaving import remove
from campaigns.sessions.ledger.services import adjust_xp
from campaigns.sessions.planning.services.plan import add_line
from campaigns.sessions.recap_drafts import TOLD
from campaigns.world.services.pages import reveal_page
from fenaria.inbox.selectors import FOR_EVERYONE, FOR_REFEREES, SECRETS_TOLD
from tests.campaigns.sessions.planning import plan, say, undo
from tests.cast import Table

pytestmark = pytest.mark.usefixtures("clock")


def inbox(person):
    return person.get(reverse("inbox"))


def new(person):
    return [each.text for each in inbox(person).select("#new .item b")]


def second_table(person):
    other = Table("imperial", "Ash Road")
    return other, Member.objects.create(
        campaign_id=other.id, user=person.user, name="Ana", role="player"
    )


def test_one_inbox_has_what_concerns_me_in_each_campaign_and_no_secret(prepared):
    table, referee = prepared, prepared.referee.member
    other, seat = second_table(table.ana)
    say(other.bia, other, plan(other), "yes")
    adjust_xp(referee, table.brisa.id, 2)
    add_line(referee, "The ferryman lies")
    page = table.campaign.pages.create(title="The plot")
    reveal_page(referee, page.id, to=table.ana.seat_id)
    adjust_xp(referee, table.brisa.id, 7)
    undo(table)

    told, xp, planned = new(table.ana)
    assert "The plot" in told
    assert (xp, planned) == (
        "Brisa's XP was adjusted by +2",
        "A session is planned for Mar 6, 00:30",
    )
    assert [a["href"] for a in inbox(table.ana).select("#new a")] == [
        page.get_absolute_url(),
        table.url("sheet", table.brisa),
        other.url("sessions"),
    ]
    assert "3 new" in table.ana.get("/").part("#unread")
    assert new(table.bia) == new(table.spectator) == new(table.referee) == []
    assert not table.bia.get("/").select("#unread")
    assert new(other.referee) == ["Bia can come on Mar 6, 00:30"]
    remove(other.referee.member, seat.id)
    assert "Ash Road" not in inbox(table.ana)


def test_a_date_is_answered_from_the_inbox(table):
    plan(table)
    assert "Are you coming?" not in inbox(table.spectator)
    page = inbox(table.ana).press("I'm coming")
    assert (page.path, "Are you coming?" in page) == (reverse("inbox"), False)
    assert "Yes Ana" in table.referee.get(table.url("sessions"))


def test_marking_as_read_leaves_what_came_since(prepared):
    table = prepared
    adjust_xp(table.referee.member, table.brisa.id, 1)
    page = inbox(table.ana)
    adjust_xp(table.referee.member, table.brisa.id, 2)
    assert "+1" in page.press("Mark all as read").part("#earlier")
    assert new(table.ana) == ["Brisa's XP was adjusted by +2"]
    table.ana.post(reverse("mark_read"), {"up_to": f"{opaque(10**14, 'event')}.{10**16}."})
    adjust_xp(table.referee.member, table.brisa.id, 3)
    assert new(table.ana) == ["Brisa's XP was adjusted by +3"]


def test_a_whisper_is_in_the_inbox_of_those_who_got_it_until_it_is_deleted(prepared):
    table, plot = prepared, prepared.campaign.pages.create(title="The plot")

    def whisper(text):
        readers = [table.ana.seat_id, table.bia.seat_id]
        by = {"author_id": table.bia.seat_id, "author_name": "Bia"}
        return table.campaign.messages.create(
            text=text, secret=True, whisper=True, readers=readers, **by
        )

    first = whisper(f"Mind [[page:{plot.id}]]")
    adjust_xp(table.referee.member, table.brisa.id, 1)
    page = inbox(table.ana)
    assert new(table.ana) == ["Brisa's XP was adjusted by +1", "Bia whispered to you"]
    assert "Mind something unrevealed" in page
    assert page.select("#new a")[1]["href"] == first.get_absolute_url()
    assert "2 new" in table.ana.get("/").part("#unread")
    for other in (table.bia, table.referee, table.spectator):
        assert "whispered" not in inbox(other)
        assert not other.get("/").select("#unread")

    for n in range(30):
        whisper(str(n))
    page.press("Mark all as read")
    assert "30 new" in table.ana.get("/").part("#unread")
    assert len(inbox(table.ana).follow("Older").select("#earlier .item")) == 2
    first.delete()
    assert "Mind" not in inbox(table.ana).follow("Older")


def test_its_queries_stay_level_with_more_campaigns_and_more_news(prepared):
    table = prepared
    plan(table)
    adjust_xp(table.referee.member, table.brisa.id, 1)
    before = table.ana.queries(reverse("inbox"))
    plan(second_table(table.ana)[0])
    for _ in range(30):
        adjust_xp(table.referee.member, table.brisa.id, 1)
    assert table.ana.queries(reverse("inbox")) == before
    assert len(inbox(table.ana).follow("Older").select(".item")) == 3


def test_the_inbox_and_the_draft_name_only_kinds_of_event_that_exist():
    assert {*FOR_EVERYONE, *FOR_REFEREES, *SECRETS_TOLD, *TOLD} - all_kinds().keys() == set()
