from playwright.sync_api import expect

from tests.browser.looking import look_over
from tests.fenaria.transfer import tables


def test_a_referee_gives_the_year_retypes_a_date_and_sees_the_totals(table, open_page):
    page = open_page(table.referee, table.url("import_xp"))
    look_over(page, "upload-xp")
    file = {"name": "xp.csv", "mimeType": "text/csv", "buffer": tables.XP_NO_YEAR}
    page.locator("[type=file]").set_input_files(file)
    page.get_by_role("button", name="Read the").click()
    page.get_by_label("Which year was it?").select_option("2025")
    for name in ("bruma", "luis", "oscar"):
        page.locator(f"#question-who-{name}").get_by_role("radio", name="Create").check()
    expect(page.locator("#resulting-xp")).to_contain_text("0 → 11 XP")
    page.get_by_label("S2 (10/09)").first.fill("11/09/2025")
    expect(page.locator("#lines")).to_contain_text("Sep 11, 2025")
    look_over(page, "review-xp")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("#notices")).to_contain_text("7 rows were imported.")
    assert [each.date.day for each in table.campaign.sessions.all()] == [3, 11, 24]
