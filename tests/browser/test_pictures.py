"""Maps, pasting, Show on the table and search, with a real pointer and keyboard."""

from base64 import b64encode

from playwright.sync_api import expect

from campaigns.table.tv.models import TvLink
from campaigns.world.pictures.models import Pin
from campaigns.world.pictures.services import showing
from campaigns.world.pictures.services.pins import Place, save_pin
from fenaria.demo.pictures import MAPS
from tests.browser.conftest import DESKTOP
from tests.browser.looking import look_over
from tests.campaigns.world.pictures.drawing import draw, write
from tests.proof.site import eventually

PASTE = """(base64) => {
  const bytes = Uint8Array.from(atob(base64), (each) => each.charCodeAt(0));
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([bytes], "image.webp", { type: "image/webp" }));
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def test_a_map_is_pasted_pinned_by_a_tap_and_followed_live_without_losing_its_zoom(
    table, open_page
):
    inn = write(table, "The Eel", hidden=False, kind="place")
    rui = open_page(
        table.referee, table.url("pictures"), viewport=DESKTOP, reduced_motion="no-preference"
    )
    rui.evaluate(PASTE, b64encode((MAPS / "imperial.webp").read_bytes()).decode())
    expect(rui.locator("#chosen-picture")).to_be_visible()
    rui.get_by_label("Title").fill("The Coast")
    rui.get_by_label("It is a map").check()
    rui.get_by_label("Keep it hidden").uncheck()
    rui.get_by_role("button", name="Add it").click()
    rui.get_by_role("link", name="Add a pin").click()
    expect(rui.get_by_label("Leads to")).to_be_visible()

    coast = table.campaign.pictures.get()
    ana = open_page(table.ana, coast.get_absolute_url())
    image = ana.locator(".leaflet-image-layer")
    whole = image.bounding_box()["width"]
    ana.get_by_role("button", name="Zoom in").click()

    drawn = rui.locator(".leaflet-image-layer").bounding_box()
    rui.mouse.click(drawn["x"] + drawn["width"] * 0.4, drawn["y"] + drawn["height"] * 0.6)
    rui.get_by_label("Leads to").select_option(inn.id)
    look_over(rui, "new-pin")
    rui.get_by_role("button", name="Save the pin").click()
    expect(rui.locator(".pin")).to_have_text(["The Eel"])
    pin = Pin.objects.get()
    assert (round(pin.across), round(pin.down)) == (40, 60)

    expect(ana.locator(".pin")).to_have_text(["The Eel"])
    assert round(image.bounding_box()["width"] / whole) == 2
    save_pin(table.referee.member, coast.id, Place(8000, 4600, write(table, "Sunken Temple").id))
    expect(rui.locator(".pin")).to_have_count(2)
    look_over(rui, "map")
    ana.get_by_role("button", name="Find The Eel on the map").click()
    ana.locator(".pin").click()
    ana.wait_for_url(f"**{inn.get_absolute_url()}")


def test_a_handout_comes_to_a_phone_that_is_typing_and_to_the_tv(table, open_page):
    letter = write(table, "The Widow's letter", text="Come to the ferry at dusk, **alone**.")
    ana = open_page(table.ana, table.url("new_entry", "extension"))
    tv = open_page(
        None, TvLink.objects.create(campaign=table.campaign).get_absolute_url(), viewport=DESKTOP
    )
    name = ana.get_by_label("Name", exact=True)
    name.fill("Knots")
    showing.show_page(table.referee.member, letter.id)
    card = ana.get_by_role("region", name="On the table")
    expect(card).to_contain_text("Come to the ferry")
    expect(tv.locator(".tv-shown")).to_contain_text("Come to the ferry")
    expect(name).to_be_focused()
    look_over(ana, "shown-page")

    ana.get_by_role("button", name="Put it away").click()
    expect(card).to_have_count(0)
    expect(name).to_have_value("Knots")
    ana.goto(table.url("party"))
    expect(card).to_have_count(0)
    showing.show_picture(table.referee.member, draw(table.referee).id)
    card.get_by_role("link", name="Look closer").click()
    expect(ana.locator(".leaflet-image-layer")).to_be_visible()


def test_a_name_is_found_from_any_page_with_the_keyboard_alone(table, open_page):
    inn = write(table, "Aldeia", hidden=False, text="Onde mora a viúva do barqueiro.")
    write(table, "A Viúva", hidden=False, kind="person", text="Ninguém viu o rosto dela.")
    ana = open_page(table.ana, table.url("party"), viewport=DESKTOP)
    ana.keyboard.press("/")
    expect(ana.get_by_role("searchbox")).to_be_focused()
    ana.keyboard.type("viuv")
    expect(ana.locator("#results b")).to_have_text(["A Viúva", "Aldeia"])
    look_over(ana, "search")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        ana.keyboard.press(key)
    ana.wait_for_url(f"**{inn.get_absolute_url()}")
    ana.go_back()
    expect(ana.get_by_role("searchbox")).to_have_value("viuv")
    expect(ana.locator("#results b")).to_have_count(2)

    ana.goto(table.url("party"))
    eventually(lambda: ana.evaluate("address => findCopy(address)", table.url("search")))
    ana.keyboard.press("Control+k")
    expect(ana.get_by_role("searchbox")).to_be_focused()
    ana.keyboard.type("rosto")
    expect(ana.locator("#results b")).to_have_text(["A Viúva"])
