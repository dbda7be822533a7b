"""The campaign moves to another server, and the remote player follows it."""

from tests.browser.conftest import DESKTOP
from tests.browser.journey.newcomers.evenings import RECAP, has_xp, open_page
from tests.browser.journey.newcomers.people import device
from tests.browser.journey.newcomers.preparing import (
    CAMPAIGN,
    FIRST_SECRET,
    LAST_SECRET,
    PITCH,
    SECOND_SECRET,
    SMUGGLER,
    TOWN,
)
from tests.proof.site import PATIENCE


def printed_party(referee):
    referee.go_to("Settings")
    referee.follow("Print the party")
    sheets = referee.page.locator(".paper").all_inner_texts()
    referee.page.go_back()
    return sheets


def export(marta):
    link = marta.page.get_by_role("link", name=marta.worded("Export the campaign"))
    with marta.page.expect_download() as download:
        marta.tap(link)
    return download.value.path()


def import_as_marta(marta, file):
    """Reading and importing each start a process, which waits its turn on a busy machine."""
    marta.page.set_default_timeout(PATIENCE * 1000)
    marta.press("Import a campaign or a character")
    marta.field("A file that Fenária exported").set_input_files(file)
    marta.press("Read the file")
    marta.choose("Marta")
    marta.press("Import")
    marta.page.locator("#cover").wait_for()
    marta.sees(CAMPAIGN, PITCH)


def play(group, game, open_browser, other_site):
    language = group.marta.language
    before = printed_party(group.marta)
    assert len(before) == 4
    file = export(group.marta)

    marta = device(open_browser, "Marta", language, other_site, viewport=DESKTOP)
    import_as_marta(marta, file)
    has_xp(marta, game, Ana=14, Bento=12, Caio=9, Duda=15)
    marta.go_to("Sessions")
    marta.sees(RECAP)
    open_page(marta, TOWN)
    marta.sees(FIRST_SECRET, SECOND_SECRET, LAST_SECRET, SMUGGLER, at="#secrets")
    assert printed_party(marta) == before

    marta.go_to("Home")
    marta.follow("Empty seats")
    marta.unfold("Duda", "#vacant")
    marta.press("Make a seat link")
    duda = device(open_browser, "Duda", language, marta.field("Link").input_value())
    duda.press("Take the seat")
    duda.sees(game.heroes["Duda"], at="h1")
    open_page(duda, TOWN)
    duda.sees(FIRST_SECRET, SECOND_SECRET, at="#secrets")
    for secret in (LAST_SECRET, SMUGGLER):
        duda.is_never_sent(secret)
    duda.go_to("Table")
    duda.sees("Follow me to the tower.", at="#log")
