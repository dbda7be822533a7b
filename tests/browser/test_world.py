"""Writing with the picker and the toolbar, and a secret reaching an open page."""

from playwright.sync_api import expect

from campaigns.world.models import Page
from campaigns.world.services.pages import add_page
from campaigns.world.services.secrets import add_secret
from tests.browser.conftest import DESKTOP
from tests.browser.looking import look_over


def test_a_page_is_written_on_a_phone_with_mentions_a_toolbar_and_a_preview(prepared, open_page):
    add_page(prepared.referee.member, {"title": "Brine Dragon"})
    page = open_page(prepared.ana, prepared.url("party"))
    page.get_by_role("link", name="World").click()
    page.get_by_role("link", name="New page").click()
    page.get_by_label("Title").fill("The Ford")
    text, choices = page.get_by_label("Text"), page.locator("#mention-picker li")
    text.press_sequentially("Ask @bri")
    expect(choices).to_have_text(["Brisa Character", "bri New page"])
    text.press("Enter")
    text.press_sequentially(" about [[Old Mill")
    choices.filter(has_text="Old Mill New page").click()
    text.press_sequentially(" now")
    for _ in "now":
        text.press("Shift+ArrowLeft")
    page.get_by_role("button", name="Bold").click()
    typed = "Ask [[Brisa]] about [[Old Mill]] **now**"
    expect(text).to_have_value(typed)

    for key in ("Shift+Tab", "ArrowRight", "ArrowLeft", "ArrowLeft", "Enter"):  # round to Preview
        page.keyboard.press(key)
    expect(page.locator("dialog .prose")).to_have_text("Ask Brisa about Old Mill now")
    look_over(page, "world-preview")
    page.reload()
    expect(text).to_have_value(typed)
    page.get_by_role("button", name="Save the page").click()
    page.locator("#text").get_by_role("link", name="Old Mill").click()
    expect(page.locator("#backlinks")).to_contain_text("The Ford")
    assert Page.objects.count() == 3


def test_a_secret_reaches_one_phone_while_another_is_being_written(prepared, open_page):
    tom = add_page(prepared.referee.member, {"title": "Tom"}, hidden=False)
    add_secret(prepared.referee.member, tom, "He is a spy.")
    ana = open_page(prepared.ana, prepared.url("page", tom))
    referee = open_page(prepared.referee, prepared.url("page", tom), viewport=DESKTOP)
    referee.get_by_text("Add a secret").click()
    referee.locator("#secret-text").fill("Half a thought")
    referee.get_by_role("button", name="To Ana").click()
    expect(ana.locator("#secrets")).to_contain_text("He is a spy.")
    expect(referee.locator("#secret-text")).to_have_value("Half a thought")
    referee.get_by_role("button", name="Keep the secret").click()
    expect(referee.locator("#secrets .note")).to_have_count(2)
    expect(referee.locator("#secret-text")).to_have_value("")
    expect(ana.locator("#secrets .note")).to_have_count(1)
