"""A referee and two phones talk, whisper, roll and draw."""

from playwright.sync_api import expect

from campaigns.table.talk.models import ChatMessage
from tests.browser.conftest import DESKTOP
from tests.browser.looking import look_over, settled


def say(page, text):
    page.locator("#talk-text").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#talk-text")).to_have_value("")
    settled(page)


def test_an_evenings_talk(prepared, open_page):
    table = prepared
    rui = open_page(table.referee, table.url("new_entry", "table"), viewport=DESKTOP)
    rui.get_by_label("Name", exact=True).fill("In the chest")
    rui.get_by_label("Results").fill("d6\tLoot\n1-4\t1d4 [[Knife]] in oilcloth\n5-6\t2 [[Cudgel]]")
    rui.get_by_label("Hidden from the players").check()
    expect(rui.locator("#reading")).to_contain_text("1–4: 1d4 Knife in oilcloth")
    look_over(rui, "table-editor")
    rui.locator("#save").click()
    rui.get_by_role("button", name="Draw in private").click()
    rui.wait_for_url("**/table/*")

    ana, bia = (open_page(each, table.url("table")) for each in (table.ana, table.bia))
    expect(rui.locator("#connected li:visible")).to_have_text(["Ana", "Bia", "Rui"])
    expect(ana.locator("#log .talk")).to_have_count(0)
    rui.get_by_role("button", name="Show everyone").click()
    expect(ana.locator("#last-said")).to_contain_text("Rui")
    rui.get_by_role("button", name="Put in the stash").click()
    expect(ana.locator("#log")).to_contain_text("in the stash")

    ana.get_by_label("Who speaks, and to whom").click()
    ana.get_by_label("Speak as").select_option(label="Brisa")
    say(ana, "Leave one of them able to talk.")
    ana.get_by_label("Who speaks, and to whom").click()
    ana.get_by_role("checkbox", name="Bia").check()
    look_over(ana, "talk-who")
    say(ana, "I know that hood.")
    ana.locator("#talk-text").fill("And he knows")
    say(rui, "3d6 + 2 the rope bridge")  # which refreshes her page
    expect(ana.locator("#last-said")).to_contain_text("the rope bridge")
    expect(ana.locator("#talk-mode")).to_have_text("As Brisa · Whisper to Bia")
    ana.reload()
    expect(ana.locator("#talk-mode")).to_have_text("As Brisa · Whisper to Bia")
    ana.get_by_role("button", name="Send it").click()
    expect(bia.locator("#log .private")).to_have_count(2)

    bia.get_by_role("button", name="Whisper back").first.click()
    say(bia, "Say nothing.")
    expect(ana.locator("#log .private")).to_have_count(3)
    bia.get_by_label("Who speaks, and to whom").click()
    bia.get_by_role("checkbox", name="Ana").uncheck()
    bia.get_by_label("Dice and random tables").click()
    look_over(bia, "talk-dice")
    bia.get_by_role("button", name="d20").click()
    expect(rui.locator("#log .talk").first).to_contain_text("Bia rolls d20")
    expect(rui.locator("#log .private")).to_have_count(0)

    bia.locator("#talk-text").fill("2d6 + Egoo")
    bia.keyboard.press("Enter")
    expect(bia.locator("#refusal")).to_contain_text("the nearest is Ego")
    expect(bia.locator("#talk-text")).to_have_value("2d6 + Egoo")
    look_over(bia, "talk-refused")

    first = ana.locator("#log .talk", has_text="Leave one")
    first.locator("summary").click()
    first.get_by_label("Message").fill("Leave two of them able to talk.")
    look_over(ana, "talk-editing")
    ana.get_by_role("button", name="Save").locator("visible=true").click()
    expect(rui.locator("#log")).to_contain_text("Leave two")
    look_over(rui, "talk-referee")
    assert ChatMessage.objects.count() == 7
