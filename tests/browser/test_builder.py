import time

import pytest
from playwright.sync_api import expect

from campaigns.core.versions import version_of
from characters.models import Character
from characters.services.story import update_story
from characters.story import story_of
from tests.browser.conftest import PHONE
from tests.browser.looking import look_over, settled
from tests.browser.using import open_step


@pytest.fixture
def phone(builder):
    builder.set_viewport_size(PHONE)
    return builder


def value(page, key):
    return page.locator(f'[data-value="{key}"]')


def test_a_phone_goes_step_by_step_and_the_numbers_follow_each_tap(phone):
    page = phone
    page.evaluate("window.sameDocument = true")
    page.get_by_label("Name", exact=True).fill("Marola")
    expect(page.get_by_role("button", name="Finish the build")).to_be_hidden()
    page.get_by_role("button", name="Next: Species").click()
    page.get_by_role("radio", name="Otter").check()
    page.get_by_role("button", name="Next: Attributes").click()
    for attribute in ("Fight",) * 4 + ("Body", "Ego"):
        page.get_by_role("button", name=f"Raise {attribute}").click()
    expect(page.locator("#pinned")).to_contain_text("0 points left")
    expect(value(page, "attack")).to_have_text("20")
    expect(value(page, "attack")).to_be_in_viewport()
    page.get_by_role("button", name="Next: Extensions").click()
    expect(page.locator("#offer-furtive")).to_be_hidden()
    page.get_by_text("that you cannot take yet").click()
    expect(page.get_by_text("Never for Otter")).to_be_visible()
    page.get_by_role("checkbox", name="Duelist").check()
    settled(page)
    look_over(page, "builder")
    page.get_by_role("button", name="Next: Story").click()
    page.get_by_role("button", name="Finish the build").click()
    expect(page.locator("#in-a-fight")).to_be_visible()
    assert page.evaluate("window.sameDocument")
    look_over(page, "sheet")


def test_a_refused_finish_leads_to_the_step_that_settles_it(phone):
    open_step(phone, "Story")
    phone.get_by_role("link", name="Choose a species").click()
    phone.get_by_role("radio", name="Otter").check()
    open_step(phone, "Story")
    phone.get_by_role("button", name="Finish the build").click()
    expect(phone.get_by_label("Name", exact=True)).to_be_focused()


def test_without_scripts_a_phone_gets_one_long_form(prepared, open_page):
    page = open_page(prepared.ana, prepared.url("party"), java_script_enabled=False)
    page.get_by_role("button", name="Build a character").click()
    page.get_by_role("button", name="Tico").click()
    page.get_by_label("Biography").fill("Light of finger.")
    page.get_by_role("button", name="Finish the build").click()
    open_step(page, "Story")
    expect(page.locator("#story .prose")).to_be_visible()


def test_a_slow_connection_loses_no_keystroke_and_no_focus(builder):
    page = builder
    page.route("**/build/", lambda route: (time.sleep(0.3), route.continue_()))
    page.get_by_label("Name").press_sequentially("Zé Trovão ", delay=90)
    page.get_by_role("button", name="Raise Body").click(click_count=3)
    biography = page.get_by_label("Biography")
    biography.press_sequentially("Born in a storm, they say.", delay=40)
    settled(page)
    expect(biography).to_be_focused()

    page.unroute("**/build/")
    page.reload()
    expect(page.get_by_label("Name")).to_have_value("Zé Trovão")
    expect(biography).to_have_value("Born in a storm, they say.")
    expect(value(page, "body")).to_have_text("4")


def test_an_offline_save_is_visible_and_is_retried(builder):
    page = builder
    page.context.set_offline(True)
    page.get_by_label("Name").fill("Marola")
    expect(page.locator("#notices")).to_contain_text("Not saved")
    page.context.set_offline(False)
    expect(page.get_by_role("heading", level=1)).to_have_text("Marola")
    expect(page.locator("#notices")).to_be_empty()


def test_surprise_me_replaces_what_was_chosen_and_can_bring_it_back(builder):
    page = builder
    page.get_by_role("radio", name="Ox Body +2").check()
    page.get_by_text("that you cannot take yet").click()
    page.get_by_role("checkbox", name="Medicine").check()
    page.get_by_label("Body", exact=True).fill("9")
    page.get_by_role("button", name="Surprise me").click()
    expect(page.locator("#pinned")).to_contain_text("0 points left")
    expect(page.get_by_role("checkbox", name="Medicine")).not_to_be_checked()
    look_over(page, "builder-surprised")
    page.get_by_role("button", name="Bring back my earlier choices").click()
    expect(page.get_by_role("checkbox", name="Medicine")).to_be_checked()
    expect(page.get_by_label("Body", exact=True)).to_have_value("9")
    page.get_by_role("button", name="Surprise me").click()
    expect(page.locator("#pinned")).to_contain_text("0 points left")
    page.get_by_role("button", name="Finish the build").click()
    expect(page.locator("#in-a-fight")).to_be_visible()


def test_a_live_update_keeps_typing_and_the_save_then_shows_both_versions(prepared, open_page):
    table, brisa = prepared, prepared.brisa
    page = open_page(table.ana, table.url("sheet", brisa))
    open_step(page, "Story")
    page.get_by_text("Edit the story").click()
    biography = page.get_by_label("Biography")
    biography.fill("Half a sent")

    story = story_of(brisa)
    update_story(table.referee.member, brisa.id, story | {"biography": "A spy."}, version_of(story))
    expect(page.locator("#story .prose")).to_have_text("A spy.")
    expect(biography).to_be_focused()
    page.keyboard.type("ence.")
    page.get_by_role("button", name="Save the story").click()
    expect(page.get_by_role("alert")).to_contain_text("A spy.")
    page.get_by_role("button", name="Keep mine").click()
    expect(page.locator("#story .prose")).to_have_text("Half a sentence.")


def test_a_lost_reply_does_not_stop_the_autosave(builder):
    page = builder
    page.route("**/build/", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_label("Name").fill("Mar")
    expect(page.locator("#notices")).to_contain_text("Not saved")
    page.get_by_label("Name").fill("Marola")
    expect(page.get_by_role("heading", level=1)).to_have_text("Marola")
    expect(page.get_by_text("Draft saved")).to_be_visible()
    assert Character.objects.get(status="draft").name == "Marola"


def test_what_is_not_saved_is_said_in_view_from_the_end_of_the_form(prepared, phone):
    page, state = phone, phone.locator("#save-state")
    open_step(page, "Story")
    page.get_by_label("Biography").fill("x" * 20_001)
    expect(state).to_contain_text("Part of the draft is not saved · Biography")
    expect(state).to_be_in_viewport()

    elsewhere = prepared.ana.get(prepared.url("builder", Character.objects.get(status="draft")))
    elsewhere.press("Recalculate", biography="From another phone.")
    page.get_by_label("Biography").fill("From this one.")
    expect(state).to_contain_text("Not saved yet")
    expect(state).to_be_in_viewport()
    state.get_by_role("link", name="See both versions").click()
    expect(page.get_by_text("From another phone.")).to_be_in_viewport()
    look_over(page, "builder-conflict")
    page.get_by_role("button", name="Keep mine").click()
    expect(state).to_have_text("")
    assert Character.objects.get(status="draft").biography == "From this one."
