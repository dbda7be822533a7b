from decimal import Decimal

from playwright.sync_api import expect

from characters.gear.services import items, money
from characters.profile.services.overrides import override
from tests import salt_road
from tests.browser.looking import look_over
from tests.characters.gear.owning import belongings, purse, things
from tests.characters.profile.pictures import picture
from tests.rules.cases import LIBRARY


def test_the_shopping(prepared, open_page):
    table, caio = prepared, prepared.seat("Caio")
    bruk = table.add(caio, "Bruk", salt_road.BRUK)
    brisa_s = open_page(table.ana, table.url("sheet", table.brisa) + "#gear")
    brisa_s.get_by_role("link", name="Shop").click()
    brisa_s.get_by_role("button", name="Buy and equip Facão").dblclick()
    expect(brisa_s.locator("#purse")).to_contain_text("$1.50")
    assert table.sheet(table.brisa)["attack"] == 35

    bruk_s = open_page(caio, table.url("shop", bruk))
    shield = bruk_s.locator("#ware-tower-shield")
    expect(shield).to_contain_text("Needs $4; the purse has $3")
    ilse_s = open_page(table.bia, table.url("gear", table.ilse))
    ilse_s.locator("#give-money summary").click()
    giving = ilse_s.locator("#give-money")
    giving.get_by_label("To").select_option("Bruk")
    giving.get_by_label("Amount").fill("100")
    giving.get_by_role("button", name="Give the money").click()
    expect(giving.get_by_role("alert")).to_have_text("Needs $100; the purse has $8")
    look_over(ilse_s, "giving")
    giving.get_by_label("Amount").fill("1,00")
    giving.get_by_role("button", name="Give the money").click()

    expect(shield.get_by_role("button", name="Buy and equip")).to_be_visible()
    expect(shield).to_contain_text("Costs your second attack")
    shield.get_by_role("button", name="Buy and equip").click()
    expect(shield).to_contain_text("1 owned")
    assert (table.sheet(bruk)["defense"], table.sheet(bruk)["movement"]) == (35, 16)


def test_the_loot(prepared, open_page):
    table, brisa = prepared, prepared.brisa
    table.add(table.seat("Caio"), "Tam", salt_road.TAM)
    items.buy(table.ana.member, brisa.id, "facao", equip=True)
    items.add_one_off(table.ana.member, brisa.id, "Torch", Decimal("0.4"), 6)
    items.grant_item(table.referee.member, "stash", "hunting-bow")
    player = open_page(table.ana, table.url("sheet", brisa) + "#gear")
    referee = open_page(table.referee, table.url("stash"))
    referee.get_by_text("Split loot").click()
    referee.locator("#loot").get_by_label("Amount").fill("10")
    referee.get_by_role("button", name="Split the loot").click()
    expect(referee.locator("#money")).to_contain_text("$0.01")

    referee.goto(table.url("gear", brisa))
    referee.get_by_text("Add from the library").click()
    referee.locator("#grant-item select").select_option("needle")
    referee.get_by_role("button", name="Hand it over").click()
    player.get_by_role("button", name="Wield Widow's Needle").click()
    expect(player.locator('[data-value="attack"]')).to_have_text("40")
    expect(player.get_by_role("button", name="Wield Facão")).to_be_visible()

    player.get_by_role("link", name="Gear and money").click()
    player.locator("summary", has_text="More Facão").click()
    player.get_by_role("button", name="Sell at $2.50").click()
    expect(player.locator("#money")).to_contain_text("$7.33")
    player.locator("summary", has_text="More Torch").click()
    torches = player.locator("details[open]")
    torches.get_by_label("How many").fill("2")
    torches.get_by_role("button", name="Use up or drop").click()
    expect(player.locator("#things")).to_contain_text("Torch × 4")
    assert things(table, brisa) == ["Torch × 4", "Widow's Needle"]


def test_enter_only_buys_and_take_takes(prepared, open_page):
    table, ilse = prepared, prepared.ilse
    items.grant_item(table.referee.member, "stash", "cudgel", 3)
    page = open_page(table.bia, table.url("shop", ilse))
    page.get_by_label("How many of Knife").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#ware-knife")).to_contain_text("2 owned")
    page.goto(table.url("stash"))
    page.get_by_role("button", name="Take one Cudgel").click()
    expect(page.locator("#things")).to_contain_text("Cudgel × 2")
    page.locator("summary", has_text="More Cudgel").click()
    look_over(page, "taking")
    page.locator("#things details[open]").get_by_label("How many").fill("2")
    page.get_by_role("button", name="Take that many").click()
    expect(page.locator("#things")).not_to_contain_text("Cudgel")
    assert things(table, ilse) == ["Knife × 2", "Cudgel × 3"]
    assert not any(item.equipped for item in belongings(table, ilse).items)


def test_a_mount_and_a_tally_of_torches(prepared, open_page):
    table, brisa = prepared, prepared.brisa
    table.write(LIBRARY["riding-beetle"])
    items.add_one_off(table.ana.member, brisa.id, "Torch")
    player = open_page(table.ana, table.url("sheet", brisa) + "#gear")
    player.get_by_role("button", name="One more: Torch").click(click_count=2)
    expect(player.locator("#gear")).to_contain_text("Torch × 3")
    player.get_by_role("button", name="One fewer: Torch").click()
    expect(player.locator("#gear")).to_contain_text("Torch × 2")

    referee = open_page(table.referee, table.url("companions", brisa))
    referee.get_by_label("Its name").fill("Tambor")
    referee.get_by_role("button", name="Give the companion").click()
    player.get_by_role("button", name="Ride it Tambor").click()
    expect(player.locator('[data-value="movement"]')).to_have_text("24")
    expect(referee.locator("#companions")).to_contain_text("ridden")
    referee.locator("summary", has_text="More Tambor").click()
    look_over(referee, "companions")


def test_a_portrait_and_notes_that_outlast_a_live_update(prepared, open_page):
    table, brisa = prepared, prepared.brisa
    override(table.referee.member, brisa.id, "defense", 55)
    page = open_page(table.referee, table.url("manage", brisa))
    file = {"name": "brisa.jpg", "mimeType": "image/jpeg", "buffer": b"not a picture"}
    page.get_by_label("Picture", exact=True).set_input_files(file)
    page.get_by_role("button", name="Use this picture").click()
    expect(page.locator("#portrait").get_by_role("alert")).to_contain_text("not a picture")
    page.get_by_label("Picture", exact=True).set_input_files(file | {"buffer": picture()})
    page.get_by_role("button", name="Use this picture").click()
    expect(page.locator("main .face img").first).to_have_js_property("naturalWidth", 320)
    page.get_by_role("button", name="Make a link").click()
    link = page.get_by_label("Link to the sheet").input_value()
    stranger = open_page(None, link)
    expect(stranger.locator(".face img")).to_have_js_property("naturalWidth", 320)

    page.get_by_role("link", name="Back to the sheet").click()
    page.get_by_role("radio", name="Story").check()
    notes = page.locator("#referee_notes")
    notes.get_by_text("Write a note").click()
    notes.get_by_role("textbox").fill("Owes the Cap")
    money.spend(table.ana.member, brisa.id, Decimal(1))
    expect(page.locator("#gear")).to_contain_text("$3")
    page.keyboard.type("tain.")
    notes.get_by_role("button", name="Save the notes").click()
    expect(notes.locator(".prose")).to_have_text("Owes the Captain.")
    assert purse(table, brisa) == "3.00"
