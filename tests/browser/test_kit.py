"""The components that need a script, and the frame around them."""

import pytest
from django.utils import timezone, translation
from playwright.sync_api import expect

from fenaria.demo.services import make_demo
from tests.browser.conftest import PHONE
from tests.browser.looking import look_over, settled
from tests.cast import Person
from tests.factories import MemberFactory

HEIGHT = "document.fonts.ready.then(() => document.documentElement.scrollHeight)"


def test_a_newcomer_steps_through_the_guide_to_a_first_roll(open_page):
    page = open_page(address="/guide/")
    roll = page.locator("#roll-first")
    expect(roll).to_be_hidden()
    page.get_by_role("button", name="Next: Your part").click()
    page.get_by_role("button", name="XP").click()
    expect(page.locator(".definition")).to_contain_text("Experience")
    page.keyboard.press("Escape")
    expect(page.locator(".definition")).to_be_empty()
    page.get_by_role("radio", name="Try it").check()
    place = roll.bounding_box()
    roll.click()
    expect(page.locator(".verdict")).to_be_visible()
    assert roll.bounding_box() == place
    page.get_by_role("radio", name="The dice").check()
    page.evaluate("refresh()")
    settled(page)
    expect(page.get_by_role("radio", name="The dice")).to_be_checked()


def test_without_scripts_the_guide_is_one_page_and_still_rolls(open_page):
    page = open_page(address="/guide/", java_script_enabled=False)
    expect(page.get_by_text("How wide is the river?")).to_be_visible()
    page.get_by_role("button", name="Roll the dice").click()
    expect(page.locator(".verdict")).to_be_in_viewport()


def test_an_emblem_is_found_by_name_without_fetching_them_all(table, open_page):
    page = open_page(table.referee, table.url("party"))
    fetched = set()
    page.on("request", lambda request: "game-icons" in request.url and fetched.add(request.url))
    page.get_by_role("link", name="Say what it is about").click()
    page.get_by_role("button", name="Browse").click()
    look_over(page, "emblems")
    page.get_by_role("searchbox").fill("WÁG")
    page.get_by_role("button", name="Wagon").click()
    page.get_by_role("button", name="Save the cover").click()
    expect(page.locator('#cover .face use[href*="old-wagon"]')).to_be_attached()
    assert 20 < len(fetched) < 120


@pytest.mark.parametrize("language", ["en", "pt-br"])
@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_the_demos_home_is_at_most_two_phone_screens_for_all(site, open_page, system, language):
    people = {name: Person(name) for name in ("Rui", "Ana", "Newcomer", "Spectator")}
    with translation.override(language):
        campaign = make_demo(people["Rui"].user, system).campaign
    campaign.members.filter(name="Ana").update(user=people["Ana"].user)
    for name, role in (("Newcomer", "player"), ("Spectator", "spectator")):
        MemberFactory(campaign=campaign, user=people[name].user, name=name, role=role)
    page, heights = open_page(people["Rui"], "/about/", locale=language), {}
    for joined, news in ((campaign.created, 1), (timezone.now(), 0)):
        campaign.members.update(joined=joined)
        for name, person in people.items():
            session = person.client.cookies["sessionid"].value
            page.context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
            page.goto(campaign.get_absolute_url())
            expect(page.locator(".cover-links")).to_contain_text(name)
            expect(page.locator("#news")).to_have_count(news)
            heights[name, news] = page.evaluate(HEIGHT)
    assert max(heights.values()) <= 2 * PHONE["height"], heights


def test_the_ledger_shows_whole_titles_and_names_on_a_phone(prepared, open_page):
    prepared.award({prepared.brisa: 3, prepared.ilse: 4}, title="The Ferry at Heron's Crossing")
    page = open_page(prepared.ana, prepared.url("ledger"))
    cut = "links => links.filter(a => a.scrollWidth > a.clientWidth).map(a => a.textContent)"
    assert page.locator(".ledger th a").evaluate_all(cut) == []
    expect(page.locator(".ledger th a")).to_have_count(3)
