"""The sheet and the builder on a phone."""

from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from characters.profile.selectors import image_of
from tests.browser.conftest import PHONE
from tests.browser.journey.words.screen import Screen, starting
from tests.browser.looking import look_over
from tests.screens import Demo

HEIGHTS = """() => Object.fromEntries([...document.querySelectorAll("[data-tab]")].map(tab => {
    tab.checked = true;
    return [tab.parentElement.textContent, document.documentElement.scrollHeight];
}))"""


def too_long(page):
    heights = page.evaluate(HEIGHTS)
    assert len(heights) >= 4
    return {tab: height for tab, height in heights.items() if height > 2 * PHONE["height"]}


@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_no_part_of_the_demos_sheets_or_builder_is_over_two_screens(open_page, system):
    demo = Demo(system, "en")
    home = reverse("party", args=[demo.campaign.id])
    page, found = open_page(demo.referee, home), {}
    for character in demo.campaign.characters.filter(status="active"):
        page.goto(character.get_absolute_url())
        found[character.name] = too_long(page)

    page = open_page(demo.player, demo.hero.get_absolute_url())
    found["own sheet"] = too_long(page)
    page.goto(demo.player.post(reverse("new_character", args=[demo.campaign.id])).path)
    found["blank draft"] = too_long(page)
    for ready_made in page.locator("#ready-made button").all():
        page.get_by_role("radio", name="Who").check()
        ready_made.click()
        expect(ready_made).to_have_attribute("aria-pressed", "true")
        found[ready_made.get_attribute("value")] = too_long(page)
    assert {name: tabs for name, tabs in found.items() if tabs} == {}


def test_a_ready_made_character_takes_three_taps_and_keeps_a_fights_numbers_in_view(
    table, open_page
):
    ana = Screen("Ana", open_page(table.ana, table.url("party")))
    with ana.needs_at_most(taps=3, loads=1):
        ana.press("Build a character")
        ana.press(starting("Bruno"))
        ana.press("Finish the build")
        ana.reads("4/5/1/1", attack=20)

    page = ana.page
    ana.choose("Story")
    page.get_by_role("link", name="Export").scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 100
    for key in ("attack", "defense", "movement", "damage"):
        expect(page.locator(f'[data-value="{key}"]')).to_be_in_viewport()
    page.get_by_role("button", name="Defense").click()
    expect(page.get_by_text("What an attack must beat")).to_be_in_viewport()


def test_undo_and_redo_are_one_tap_from_the_sheets_first_tab(prepared, open_page):
    page = open_page(prepared.ana, prepared.url("sheet", prepared.brisa))
    history, damage = page.locator("#history"), page.locator('[data-value="damage"]')
    page.get_by_label("Amount").fill("4")
    page.get_by_role("button", name="Hurt").click()
    expect(history.get_by_text("Brisa takes 4 damage").first).to_be_visible()
    expect(history.get_by_role("heading")).to_be_hidden()
    look_over(page, "sheet-undo")
    history.get_by_role("button", name="Undo").click()
    expect(damage).to_have_text("0")
    history.get_by_role("button", name="Redo").click()
    expect(damage).to_have_text("4")


def test_the_crop_that_is_shown_is_the_one_that_is_kept(prepared, open_page):
    halves, file = Image.new("RGB", (900, 300), "blue"), BytesIO()
    halves.paste("red", (0, 0, 450, 300))
    halves.save(file, "PNG")
    page = open_page(prepared.ana, prepared.url("manage", prepared.brisa))
    canvas = page.locator("#cropper canvas")
    expect(canvas).to_be_hidden()
    chosen = {"name": "me.png", "mimeType": "image/png", "buffer": file.getvalue()}
    page.get_by_label("Picture", exact=True).set_input_files(chosen)
    corner = "canvas => [...canvas.getContext('2d').getImageData(5, 5, 1, 1).data]"
    for _ in range(200):
        if any(canvas.evaluate(corner)):
            break
        page.wait_for_timeout(20)
    assert canvas.evaluate(corner) == [255, 0, 0, 255]

    canvas.drag_to(canvas, source_position={"x": 180, "y": 96}, target_position={"x": 12, "y": 96})
    assert canvas.evaluate(corner) == [0, 0, 255, 255]
    look_over(page, "crop")
    page.get_by_role("button", name="Use this picture").click()
    expect(page.locator(".hero img")).to_be_visible()
    kept = Image.open(BytesIO(image_of(prepared.reload(prepared.brisa))))
    assert kept.getpixel((5, 5)) == pytest.approx((0, 0, 255), abs=8)
