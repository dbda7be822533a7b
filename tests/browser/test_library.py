from playwright.sync_api import expect

from campaigns.library.services.entries import save_entry
from rules.effects import Grant
from rules.fenaria.entries import Condition, Extension, Species
from tests import salt_road
from tests.browser.conftest import DESKTOP
from tests.browser.journey.words.screen import Screen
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
    expect(sheet.locator("#extensions")).to_contain_text("allowed by the referee")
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
    page.set_viewport_size(DESKTOP)  # where every step shows
    page.get_by_role("button", name="Raise Body").click()
    page.get_by_label("Why").fill("She has been rowing")
    expect(page.locator("#pinned")).to_contain_text("1 point over")
    page.get_by_role("button", name="Ask the referee").click()
    page.wait_for_url("**/queue/")

    page.get_by_role("link", name="Home").click()
    page.get_by_role("button", name="Build a character").click()
    page.wait_for_url("**/build/")
    page.get_by_label("Name").fill("Conceição")
    page.get_by_role("link", name="Species: propose your own").click()
    page.wait_for_url("**/propose/species/")
    page.get_by_label("Name").fill("Guará")
    page.get_by_label("Add an effect").select_option(label="Body + or −…")
    page.get_by_label("By", exact=True).fill("3")
    page.get_by_role("button", name="Propose it").click()
    page.get_by_role("radio", name="Guará Body +3").check()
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


def test_a_spell_is_written_from_a_recipe_in_a_few_taps_and_tried(prepared, open_page):
    rui = Screen("Rui", open_page(prepared.referee, prepared.url("library")))
    with rui.needs_at_most(taps=6, loads=1):
        rui.unfold("Start from a recipe")
        rui.follow("Attack spell")
        rui.type("Name", "Spark")
        rui.type("Amount", 2, "#actions-0-0")
        rui.sees("Costs 2 Mana", at="#reading")
        rui.press("Try it")
        rui.sees("mean damage", at="#trials")
        look_over(rui.page, "recipe")
        rui.press("Save")
        rui.sees("Who holds it", "Costs 2 Mana")


def test_a_rule_is_written_by_keyboard_and_the_focus_stays_with_it(table, open_page):
    page = open_page(table.referee, table.url("new_entry", "item"), viewport=DESKTOP)
    keys = page.keyboard
    page.get_by_label("Name", exact=True).fill("Salve")
    page.get_by_label("Add an action…").focus()
    for reading in ("deal damage of", "heal"):
        keys.press("ArrowDown")
        expect(page.locator("#actions-0-0 .verb > span")).to_have_text(reading)
        expect(page.get_by_label("Kind of line")).to_be_focused()
    keys.press("Tab")
    keys.type("2d6 + Lu")
    expect(page.locator("#actions-0-0 datalist option").first).to_have_attribute(
        "value", "2d6 + Luck"
    )
    expect(page.locator("#actions-0-0 .error")).to_contain_text("At character 7")
    keys.type("ck")
    expect(page.locator("#actions-0-0 .example")).to_contain_text("2d6 + Luck (dice 3, 4) =")

    page.get_by_label("Add a line…").focus()
    keys.type("An item")
    expect(page.locator("#reading")).to_contain_text("Costs the item itself")
    expect(page.locator("#id_actions-0-1-type")).to_be_focused()


def test_rules_are_written_and_tried_without_scripts(table, open_page):
    address = table.url("new_entry", "extension")
    page = open_page(table.referee, address, java_script_enabled=False)
    page.get_by_label("Name", exact=True).fill("Spit")
    page.get_by_label("Add an action…").select_option(label="Deal damage")
    page.get_by_role("button", name="Add the rows, and preview").click()
    page.get_by_label("Amount").fill("d6 + Body")
    page.get_by_role("button", name="Try it").click()
    expect(page.locator("#trials")).to_contain_text("mean damage")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#reading")).to_contain_text("deals damage equal to d6 + Body")


def test_a_half_written_recipe_comes_back_after_a_reload(table, open_page):
    page = open_page(table.referee, table.url("from_recipe", "poison"))
    page.get_by_label("Name", exact=True).first.fill("Nightshade")
    page.get_by_label("Turns", exact=True).fill("2 + d4")
    page.get_by_label("Add an effect…").first.select_option(label="Bonus on all tests…")
    page.get_by_label("Bonus", exact=True).fill("-5")
    expect(page.locator("#reading")).to_contain_text("−5 on all tests")
    page.reload()
    expect(page.locator("#reading")).to_contain_text("−5 on all tests")
    expect(page.locator("#reading")).to_contain_text("Lasts for 2 + d4 turns")
    look_over(page, "in-passing")
