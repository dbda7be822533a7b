from playwright.sync_api import expect

from campaigns.world.models import Page
from rules.fenaria.entries import Extension
from tests.browser.conftest import DESKTOP
from tests.browser.looking import look_over
from tests.cast import Person, Table
from tests.fenaria.transfer import tables
from tests.fenaria.transfer.files import party, salt_road, unzipped, zipped
from tests.fenaria.transfer.vault import VAULT
from tests.salt_road import modify


def send(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("[type=file]").set_input_files(file)
    page.get_by_role("button", name="Read the").click()


def downloaded(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link, exact=True).click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_a_referee_corrects_a_column_and_answers_the_questions(table, open_page):
    page = open_page(table.referee, table.url("people"))
    page.get_by_role("link", name="Import and export").click()
    look_over(page, "files")
    page.get_by_role("link", name="Import weapons").click()
    send(page, "armas.xlsx", b"PK\x03\x04")
    expect(page.get_by_role("alert")).to_contain_text("The workbook is damaged")
    look_over(page, "upload-table")

    content = tables.UNCLEAR.replace("Preço", "Grana") + "Funda;+2 ataque;leve;0\nFacão;;1;2,50\n"
    send(page, "armas.csv", content.encode("cp1252"))
    expect(page.locator("#questions")).to_contain_text("3 to answer")
    look_over(page, "review-table")
    page.get_by_label("Grana").select_option("Price")
    page.get_by_role("radio", name="Attack").check()
    page.get_by_role("radio", name="with decimals").check()
    page.get_by_label("What it should say").fill("200 g")
    expect(page.locator("#questions")).to_contain_text("all answered")
    expect(page.locator("#lines")).to_contain_text("Attack +2 · 1.25 kg · $30")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("#notices")).to_contain_text("3 rows were imported.")


def test_a_campaign_moves_to_a_new_owner_and_a_character_to_another_table(site, open_page):
    home, away, heir = salt_road(), Table(name="Sugar Road"), Person("Hana")
    page = open_page(home.referee, home.url("people"), viewport=DESKTOP)
    campaign = downloaded(page, "Export the campaign")
    page.goto(home.url("sheet", home.brisa))
    brisa = downloaded(page, "Export")
    assert (campaign[0], brisa[0]) == ("salt-road.campaign.zip", "brisa.character.json")

    page = open_page(heir, "/import/")
    send(page, *campaign)
    expect(page.locator("#contents")).to_contain_text("Brisa")
    look_over(page, "review-campaign")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("#party")).to_contain_text("Ilse")
    assert party(heir.user.seats.get().campaign) == party(home.campaign)

    away.write(Extension(key="ours", name="Duelist", effects=modify(attack=5)))
    page = open_page(away.referee, away.url("import_file"))
    send(page, *brisa)
    expect(page.locator("#arrival")).to_contain_text("Attack: 35 → 30")
    look_over(page, "review-character")
    page.get_by_role("radio", name="Keep both").check()
    expect(page.locator("#arrival")).to_contain_text("Every number stays the same.")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator('[data-value="attack"]')).to_have_text("35")


def test_a_referee_brings_a_vault_in_and_takes_the_world_out(table, open_page):
    Page.objects.create(campaign=table.campaign, title="The Eels")
    page = open_page(table.referee, table.url("files"))
    page.get_by_role("link", name="Import notes from Obsidian").click()
    send(page, "Vera.md", b"# Vera")
    expect(page.get_by_role("alert")).to_contain_text("That is not a zip file")
    look_over(page, "upload-notes")
    send(page, "Salt.zip", zipped(VAULT))
    expect(page.locator("#go-ahead")).to_contain_text("New: 10 · Yours kept: 1")
    look_over(page, "review-notes")
    page.get_by_label("Also import the notes").check()
    expect(page.locator("#go-ahead")).to_contain_text("New: 11")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("#notices")).to_contain_text("The notes were imported, all hidden.")
    page.goto(table.url("files"))
    name, content = downloaded(page, "The world as Markdown")
    assert name == "salt-road.notes.zip"
    assert b"She works for" in unzipped(content)["Salt Road/02 NPCs/Vera.md"]
