"""A lost phone, a player who leaves, and a campaign that moves by its file."""

from tests.browser.journey.words.keeping import reads_sheet
from tests.browser.journey.words.people import open_seat
from tests.browser.journey.words.screen import Screen, starting

PARTY = {
    "Brisa": ("5/5/3/2", (40, 50, 50, 100, 20, 8), 15, 0, "$4.83"),
    "Conceição": ("4/5/4/2", (30, 40, 50, 100, 20, 9), 14, 1, "$3.83"),
    "Ilse": ("1/2/9/2", (5, 10, 20, 40, 8, 11), 20, 0, "$10.33"),
    "Tam": ("2/4/4/1", (10, 20, 40, 80, 16, 8), 5, 0, "$5"),
}


def replace_the_lost_phone(rui, davi, open_page):
    open_seat(rui, "Davi")
    rui.press("Make a seat link")
    new_phone = Screen("Davi", open_page(address=rui.field("Link").input_value()))
    new_phone.press("Take the seat")
    new_phone.sees("Tam", at="h1")
    new_phone.reads("2/4/4/1")
    new_phone.sees("Edit the story")
    davi.sees("There is nothing here", at="h1")


def leave_with_a_copy(ana):
    ana.go_to("Settings")
    ana.press("Leave the campaign")
    ana.follow(starting("Brisa"), "#unattached")
    reads_sheet(ana, *PARTY["Brisa"][:2])


def print_the_party(person):
    """All that the printed sheets say, once their numbers are checked."""
    person.go_to("Settings")
    person.follow("Print the party")
    person.page.emulate_media(media="print")
    for name, (spread, numbers, xp, damage, money) in PARTY.items():
        paper = f'.paper:has(.name:text-is("{name}"))'
        reads_sheet(person, spread, numbers, paper)
        person.sees(f"XP {xp}", f"Damage Meter {damage}", f"Money {money}", at=paper)
    assert person.page.pdf().startswith(b"%PDF")
    printed = person.page.locator(".paper").all_inner_texts()
    person.page.emulate_media(media="screen")
    return printed


def move_the_campaign(rui, bia, open_page):
    open_seat(rui, "Bia")
    rui.press("Hand the campaign over")
    bia.go_to("Settings")
    bia.sees("When the story ends")
    with bia.page.expect_download() as download:
        bia.tap(bia.page.get_by_role("link", name="Export the campaign"))
    before = print_the_party(bia)

    # A stranger to this site. `test_newcomers.py` takes its file to a second server.
    owner = Screen("Bia", open_page())
    owner.press("Import a campaign or a character")
    owner.field("A file that Fenária exported").set_input_files(download.value.path())
    owner.press(starting("Read the"))
    owner.tap(owner.page.get_by_role("radio", name="Bia · Referee"))
    owner.press("Import")
    owner.sees("Salt Road", at="h1")
    assert print_the_party(owner) == before


def play(rui, ana, bia, davi, open_page):
    replace_the_lost_phone(rui, davi, open_page)
    leave_with_a_copy(ana)
    move_the_campaign(rui, bia, open_page)
