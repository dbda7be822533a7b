import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.journal.services import undo
from campaigns.models import SHOWN_FOR, Campaign
from campaigns.table.tv.models import TvLink
from campaigns.world.models import Page, Secret
from campaigns.world.pictures.services import pictures, showing
from campaigns.world.pictures.services.pins import Place, save_pin
from tests.campaigns.world.pictures.drawing import draw, write
from tests.cast import Person, Table
from tests.games import SYSTEMS


def on_tv(table):
    link, _ = TvLink.objects.get_or_create(campaign_id=table.id)
    return Person().get(link.get_absolute_url())


def card_of(person, table):
    return person.get(table.url("library")).select_one("[data-shown]")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_hidden_portrait_reaches_every_phone_and_the_tv_without_its_name(db, system):
    table = Table(system)
    drawn, other = draw(table.referee, "Dragon"), draw(table.referee, hidden=False)
    save_pin(table.referee.member, drawn.id, Place(1, 1, label="Dragon's hoard"))
    shown = table.referee.get(drawn.get_absolute_url()).press("Show on the table")

    for person in (table.ana, table.spectator):
        for route in ("party", "table", "alerts", "shown", "history"):
            html = person.get(table.url(route)).html
            assert (drawn.address() in html, "Dragon" in html) == (True, False)
        assert person.get(drawn.address()).status == 200
    tv = on_tv(table)
    address = tv.select_one(".tv-shown image")["href"]
    assert (Person().get(address).status, "Dragon" in tv.html) == (200, False)
    assert Person().get(address.replace(drawn.id, other.id)).status == 404

    shown.press("Take it off the table")
    assert card_of(table.ana, table) is None
    assert (table.ana.get(drawn.address()).status, Person().get(address).status) == (404, 404)


def test_showing_a_handout_reveals_it_but_none_of_its_secrets_and_one_undo_takes_all_back(table):
    widow = write(table, "Widow")
    letter = write(table, "A letter", text=f"Come **alone**, says [[page:{widow.id}]].")
    Secret.objects.create(page=letter, text="It is forged")
    showing.show_page(table.referee.member, letter.id)
    for html in (str(card_of(table.ana, table)), on_tv(table).html):
        assert "Come <strong>alone</strong>" in html
        assert [each for each in ("Widow", "forged") if each in html] == []

    undo(table.referee.member, table.campaign.actions.latest("id").id)
    assert card_of(table.ana, table) is None
    assert table.ana.get(letter.get_absolute_url()).status == 404


def test_a_map_on_the_tv_has_only_the_pins_that_everyone_sees(table):
    drawn, referee = draw(table.referee, hidden=False), table.referee.member
    for page in (
        write(table, "Inn", hidden=False),
        write(table, "Lair", readers=[table.ana.seat_id]),
    ):
        save_pin(referee, drawn.id, Place(1, 1, page.id))
    showing.show_picture(referee, drawn.id)
    assert on_tv(table).part(".tv-shown svg") == "Inn"
    assert [each.text for each in card_of(table.ana, table).select("text")] == ["Inn", "Lair"]


def test_what_is_hidden_deleted_or_left_until_morning_leaves_the_table(table):
    referee, drawn = table.referee.member, draw(table.referee, hidden=False)
    showing.show_page(referee, write(table, "Letter").id)
    Page.objects.update(hidden=True)
    assert card_of(table.ana, table) is None
    for ending in (
        lambda: pictures.set_picture_hidden(referee, drawn.id, hidden=True),
        lambda: Campaign.objects.update(shown_at=timezone.now() - SHOWN_FOR),
        lambda: pictures.delete_picture(referee, drawn.id),
    ):
        showing.show_picture(referee, drawn.id)
        assert card_of(table.ana, table)
        ending()
        assert (card_of(table.ana, table), table.ana.get(drawn.address()).status) == (None, 404)


def test_a_late_tap_on_take_it_off_leaves_what_was_shown_since(table):
    first, second = draw(table.referee), draw(table.referee)
    stale = table.referee.get(first.get_absolute_url()).press("Show on the table")
    showing.show_picture(table.referee.member, second.id)
    stale.press("Take it off the table")
    assert table.campaign.shown == second.id


def test_one_phone_puts_it_away_until_it_is_shown_again_and_then_pays_no_query(table):
    drawn, library = draw(table.referee), table.url("library")
    usual = table.ana.queries(library)
    showing.show_picture(table.referee.member, drawn.id)
    assert table.ana.get(library).press("", within="[data-shown]").path == library
    assert (card_of(table.ana, table), table.ana.queries(library)) == (None, usual)
    assert card_of(table.bia, table)
    table_page = table.ana.get(table.url("table"))
    assert table_page.follow("On the table").path == reverse("shown", args=[table.id])

    showing.show_picture(table.referee.member, drawn.id)
    assert card_of(table.ana, table)


def test_a_page_is_shown_from_where_it_is_read_and_so_is_its_picture_alone(table):
    widow = write(table, "Widow", picture=draw(table.referee, "Widow", is_map=False))
    page = table.referee.get(widow.get_absolute_url()).press("Show only its picture")
    assert "Widow" not in table.ana.get(table.url("table")).html
    assert table.ana.get(widow.get_absolute_url()).status == 404
    page.press("Reveal and show")
    assert "Widow" in card_of(table.ana, table).text
    read = table.ana.get(widow.get_absolute_url())
    assert table.ana.get(read.select_one("#page-picture")["href"]).status == 200
