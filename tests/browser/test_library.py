from playwright.sync_api import expect

from campaigns.library.services.entries import save_entry
from rules.effects import Grant
from rules.fenaria.entries import Condition, Extension, Species
from tests import salt_road
from tests.browser.conftest import DESKTOP
from tests.browser.looking import look_over
from tests.cast import Table


def test_an_extension_reads_as_it_is_written_and_reaches_an_open_builder(table, open_page):
    builder = open_page(table.ana, table.url("party"))
    builder.get_by_role("button", name="Build a character").click()
    page = open_page(table.referee, table.url("library"))
    page.get_by_role("link", name="Extension", exact=True).click()
    expect(page.get_by_label("Name")).to_be_focused()
    page.keyboard.type("Duelist")
    page.get_by_label("Add a dependency").select_option(label="Fight at least…")
    page.get_by_label("At least").fill("4")
    page.get_by_label("Add an effect").select_option(label="Attack + or −…")
    page.get_by_label("By", exact=True).fill("10")
    expect(page.locator("#reading")).to_contain_text("Needs Fight 4")
    expect(page.locator("#reading")).to_contain_text("Attack +10")
    expect(page.get_by_label("Add an effect")).to_have_value("")
    look_over(page, "editor")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Duelist")
    page.wait_for_url("**/entries/*/")
    expect(builder.locator("#extensions")).to_contain_text("Duelist")


def test_the_referee_weakens_duelist_and_waives_the_problem(prepared, open_page):
    table = prepared
    conceicao = table.add(table.bia, "Conceição", salt_road.CONCEICAO, salt_road.equipped("facao"))
    sheet = open_page(table.bia, table.url("sheet", conceicao))
    page = open_page(table.referee, table.url("library"), viewport=DESKTOP)
    page.get_by_label("Search the library").press_sequentially("BLADE")
    expect(page.locator("#entry-acrobat")).to_be_hidden()
    page.get_by_role("link", name="Duelist").click()
    page.get_by_role("link", name="Edit", exact=True).click()
    page.get_by_label("At least").fill("5")
    page.get_by_label("By", exact=True).fill("5")
    hers = page.locator(f"#affected-{conceicao.id}")
    expect(hers).to_contain_text("Attack 35 → 30")
    hers.get_by_role("radio", name="Waive").check()
    look_over(page, "impact")
    page.get_by_role("button", name="Save for everyone").click()

    expect(sheet.locator('#in-a-fight [data-value="attack"]')).to_have_text("30")
    expect(sheet.locator("#news")).to_contain_text("A change to Duelist affects Conceição")
    expect(sheet.locator("#extensions")).to_contain_text("waived")
    expect(page.locator("#revisions")).to_contain_text("Needs Fight 4")
    look_over(page, "entry")


def test_a_live_update_brings_back_no_removed_row_and_takes_no_typing(prepared, open_page):
    page = open_page(prepared.referee, prepared.url("edit_entry", "needle"))
    page.locator("#effects-0").get_by_label("Remove").check()
    page.get_by_label("Description").fill("Thin as a")
    save_entry(prepared.referee.member, Condition(key="dazed", name="Dazed"))
    expect(page.get_by_label("Condition", exact=True)).to_contain_text("Dazed")
    expect(page.get_by_label("Description")).to_have_value("Thin as a")
    expect(page.get_by_label("Description")).to_be_focused()
    expect(page.locator("#reading")).not_to_contain_text("Attack +10")

    page.get_by_label("Condition", exact=True).select_option(label="Condition: write a new one…")
    page.get_by_label("Its name").fill("Numb")
    expect(page.locator("#reading")).to_contain_text("Inflicts Numb")


def test_a_player_proposes_a_species_and_the_referee_returns_it(prepared, open_page):
    table = prepared
    referee = open_page(table.referee, table.url("queue"))
    page = open_page(table.ana, table.url("ask_rebuild", table.brisa))
    page.get_by_role("button", name="Raise Body").click()
    page.get_by_label("Why").fill("She has been rowing")
    expect(page.locator("#pinned")).to_contain_text("1 point over")
    page.get_by_role("button", name="Ask the referee").click()
    page.wait_for_url("**/queue/")

    page.get_by_role("link", name="Home").click()
    page.get_by_role("button", name="Build a character").click()
    page.get_by_label("Name").fill("Conceição")
    page.get_by_role("link", name="Species: propose your own").click()
    page.wait_for_url("**/propose/species/")
    page.get_by_label("Name").fill("Guará")
    page.get_by_label("Add an effect").select_option(label="Body + or −…")
    page.get_by_label("By", exact=True).fill("3")
    page.get_by_role("button", name="Propose it").click()
    page.get_by_role("radio", name="Guará", exact=True).check()
    expect(page.locator('[data-value="body"]')).to_have_text("4")
    expect(page.get_by_label("Name")).to_have_value("Conceição")

    proposal = referee.locator("[id^=proposal-]")
    expect(proposal).to_contain_text("net +3; the samples run from 0 to +2")
    look_over(referee, "queue")
    proposal.get_by_label("note").fill("Too strong")
    proposal.get_by_role("button", name="Return").click()
    page.get_by_role("link", name="Guará returned").click()
    expect(page.locator("#reading")).to_contain_text("Too strong")


def test_the_imperial_forms_come_from_the_same_code(site, open_page):
    table = Table("imperial")
    page = open_page(table.referee, table.url("new_entry", "spell"))
    page.get_by_label("Name").fill("Call Rain")
    page.get_by_label("Check, if any").select_option(label="Commune")
    expect(page.locator("#reading")).to_contain_text("Commune check at 4, 1 success")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/entries/*/")


def test_a_linked_proposal_that_changes_under_the_referees_pen_is_read_again(prepared, open_page):
    table = prepared
    stilts = Extension(key="stilts", name="Stilts", effects=salt_road.modify(movement=2))
    heron = Species(key="heron", name="Heron", effects=(Grant(entry="stilts"),))
    save_entry(table.ana.member, heron, stilts)
    page = open_page(table.referee, table.url("edit_entry", "heron"))
    page.get_by_label("Advantages").fill("Tall.")
    expect(page.locator("#reading")).to_contain_text("Tall.")
    save_entry(table.ana.member, stilts.replace(effects=salt_road.modify(defense=500)))
    page.get_by_label("Flaws").fill("Thin.")
    expect(page.locator("#linked")).to_contain_text("Defense +500")
    page.get_by_role("button", name="Save and approve").click()
    expect(page.locator("#linked")).to_contain_text("Stilts has changed since you opened it")
    look_over(page, "linked-proposal")
    page.get_by_role("button", name="Save and approve").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Heron")
    assert (table.library["stilts"].status, table.library["heron"].flaws) == ("active", "Thin.")
