from itertools import product

import pytest

from campaigns.journal.services import undo
from campaigns.world.models import Page
from campaigns.world.pictures.models import Picture, Pin
from campaigns.world.pictures.services.pins import Place, save_pin
from campaigns.world.services.pages import delete_page
from tests.campaigns.world.pictures.drawing import draw, write


@pytest.fixture
def coast(table):
    return draw(table.referee, hidden=False)


def test_a_pin_is_placed_without_scripts_and_leads_to_its_page_under_its_new_name(table, coast):
    inn = write(table, "Inn", hidden=False)
    form = table.ana.get(coast.get_absolute_url()).follow("Add a pin")
    form.press("Save the pin", page=inn.id, across="12,5", down="80")
    assert Pin.objects.values_list("x", "y").get() == (1250, 8000)
    Page.objects.update(title="The Eel")
    assert table.bia.get(coast.get_absolute_url()).follow("The Eel").path == inn.get_absolute_url()


def test_a_pin_hides_with_its_page_and_is_counted_nowhere(table, coast):
    seen = table.ana.member.changes_seen
    lair = write(table, "Dragon")
    pin = save_pin(table.referee.member, coast.id, Place(4321, 1, lair.id, "Lair"))
    assert table.ana.member.changes_seen == seen
    for address in (coast.get_absolute_url(), table.url("new_pin", coast), table.url("history")):
        html = table.ana.get(address).html
        assert [each for each in ("Dragon", "Lair", "43.21", pin, lair.id) if each in html] == []
    assert table.ana.get(table.url("edit_pin", coast, pin)).status == 404
    guess = table.ana.get(table.url("new_pin", coast)).press("Save the pin", page=lair.id)
    assert (guess.status, "Dragon" in guess) == (422, False)

    Page.objects.update(readers=[table.ana.seat_id])
    assert "Lair" in table.ana.get(coast.get_absolute_url())
    assert "Lair" not in table.bia.get(coast.get_absolute_url())


def test_a_pins_audience_and_its_query_agree(table):
    ana, flags = table.ana.seat_id, (False, True)
    pages = [None, write(table, "A"), write(table, "B", readers=[ana])]
    pages += [write(table, "C", hidden=False), write(table, "D", author_id=ana)]
    maps = [draw(table.referee), draw(table.ana), draw(table.bia, hidden=False)]
    maps += [draw(table.ana, hidden=False, is_map=False)]
    pins = Pin.objects.bulk_create(
        Pin(campaign_id=table.id, picture=picture, page=page, hidden=hidden, author_id=author)
        for picture, page, hidden, author in product(maps, pages, flags, (None, ana))
    )
    for member in (each.member for each in (table.referee, table.ana, table.bia, table.spectator)):
        by_audience = {pin for pin in pins if pin.audience.visible_to(member)}
        assert set(Pin.objects.visible_to(member)) == by_audience != set()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [({}, "Choose a page for the pin"), ({"label": "Camp", "across": "101"}, "100")],
)
def test_a_pin_needs_a_name_and_a_place_on_the_map(table, coast, typed, reason):
    page = table.ana.get(table.url("new_pin", coast)).press("Save the pin", **typed)
    assert (page.status, reason in page.part(".error")) == (422, True)


def test_a_pin_is_moved_by_its_owner_and_a_stale_form_moves_nothing(table, coast):
    address = table.url(
        "edit_pin", coast, save_pin(table.ana.member, coast.id, Place(1, 1, None, "X"))
    )
    assert table.bia.get(address).status == 403
    stale = table.referee.get(address)
    table.ana.get(address).press("Save the pin", across="30")
    assert stale.press("Save the pin", across="60").status == 409
    assert Pin.objects.get().x == 3000
    assert "No pins yet" in stale.press("Take this pin out")


def test_only_a_map_takes_pins(table, coast):
    form = table.ana.get(table.url("new_pin", coast))
    Picture.objects.update(is_map=False)
    assert "is not a map" in form.press("Save the pin", label="Camp")


def test_a_deleted_page_takes_its_pin_along_and_undo_brings_both_back(table, coast):
    referee, lair = table.referee.member, write(table, "Lair")
    save_pin(referee, coast.id, Place(1, 1, lair.id, "Here be dragons"))
    delete_page(referee, lair.id)
    assert not Pin.objects.exists()
    undo(referee, table.campaign.actions.latest("id").id)
    assert "Here be dragons" in table.referee.get(coast.get_absolute_url())
