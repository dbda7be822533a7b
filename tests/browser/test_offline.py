"""Playing on with no signal, and what the database holds once it is back."""

from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from django.template import engines
from playwright.sync_api import expect

from campaigns.journal.models import Event
from campaigns.people.services.leaving import remove
from campaigns.table.models import Roll
from campaigns.table.services.moves import hurt
from campaigns.table.talk.models import ChatMessage
from campaigns.world.services.pages import add_page, delete_page
from characters.models import Character
from fenaria.accounts.services import absorb
from rules.fenaria.entries import Resource
from tests.browser.chromium import FLAGS, INSECURE_HOST, executable
from tests.browser.conftest import PHONE
from tests.browser.link import link_to
from tests.browser.looking import look_over, settled
from tests.browser.stalling import stall
from tests.browser.using import READY, damage, go_to, heading, strip, take_damage, tap
from tests.cast import Person
from tests.imperial_cast import imperial_table
from tests.proof.site import eventually

# The new worker leaves the old one running, since a visit during a handover may never end.
UPGRADED = """async () => {
  const workers = await navigator.serviceWorker.ready;
  const frame = await (await caches.match("/offline/")).text();
  return Boolean(workers.waiting) && frame.includes("next en");
}"""
SHELF = "() => onShelf('readonly', (pages) => pages.getAllKeys())"


@pytest.fixture
def link(site):
    with link_to(urlsplit(site).port) as running:
        yield running


@pytest.fixture
def phone(browser, link, tmp_path):
    """`with phone() as page` is one run of a browser, whose profile outlives it."""
    errors = []

    @contextmanager
    def run():
        chromium = browser.browser_type
        options = {"args": FLAGS, "viewport": PHONE, "base_url": link.url}
        with chromium.launch_persistent_context(
            tmp_path, executable_path=executable(chromium), **options
        ) as context:
            context.set_default_timeout(15_000)
            context.pages[0].on("pageerror", lambda error: errors.append(error.stack))
            yield context.pages[0]

    yield run
    assert errors == []


@pytest.fixture
def sheet(prepared, open_page, link):
    """Ana has the app installed, and Brisa's sheet open."""
    page = open_page(prepared.ana, link.url + prepared.url("sheet", prepared.brisa), installs=True)
    page.evaluate(READY, [prepared.url("sheet", prepared.brisa)])
    return page


def sign_in(page, person, url):
    session = person.client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": url, "expires": 4e9}])


def lose_signal(page, link):
    link.cut()
    page.evaluate("dispatchEvent(new Event('offline'))")
    strip(page).to_contain_text("No connection")


def faces_thrown(page):
    expect(page.locator("#thrown")).to_be_visible()
    return [int(each) for each in page.locator("#thrown .die").all_text_contents()]


def forgets(page, address):
    """Soon no copy is kept whose key holds this."""
    eventually(lambda: not any(address in key for key in page.evaluate(SHELF)))


def test_an_evening_with_no_signal_lands_once_and_in_order(prepared, phone, link):
    table, sheet = prepared, prepared.url("sheet", prepared.brisa)
    with phone() as page:
        sign_in(page, table.ana, link.url)
        page.goto(table.url("rules"))
        page.evaluate(READY, ["/", sheet, *map(table.url, ("party", "library", "table"))])
        go_to(page, "Sheet")
        settled(page)
        lose_signal(page, link)
        take_damage(page, 5)
        take_damage(page, 5)
        page.get_by_label("Amount").fill("3")
        tap(page, "Heal")
        take_damage(page, "lots")
        tap(page, "Rest")
        expect(page.locator("#notices")).to_contain_text("This needs a connection")
        page.get_by_role("radio", name="Body").check()
        page.get_by_label("Difficulty", exact=True).fill("30")
        tap(page, "Roll")
        faces = faces_thrown(page)
        look_over(page, "offline-roll")
        tap(page, "Done")

        page.reload()
        heading(page).to_have_text("Brisa")
        strip(page).to_contain_text("Waiting: 5")
        expect(page.locator('[data-value="damage"]')).to_have_text("0")
        page.get_by_role("radio", name="Story").check()
        page.get_by_text("Write a note").click()
        page.locator("#private_notes-text").fill("The ferryman lied.")
        tap(page, "Save the notes")
        strip(page).to_contain_text("Waiting: 6")

    hurt(table.referee.member, table.brisa.id, 1)
    theirs = table.referee.get(sheet)
    theirs.press("Save the notes", within="#private_notes-form", text="Owes the ferryman.")
    before = Event.objects.latest("id").id

    with phone() as page:
        page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 7300)
        page.goto("/")
        page.get_by_role("link", name="Salt Road").first.click()
        heading(page).to_have_text("Salt Road")
        strip(page).to_contain_text("Updated 2 hours ago")
        look_over(page, "offline-party")
        go_to(page, "Library")
        heading(page).to_have_text("Library")
        page.goto(table.url("rules"))
        heading(page).to_have_text("Rules")
        page.goto(table.url("history"))
        expect(page.locator("main")).to_contain_text("not kept on this device")
        look_over(page, "offline-no-copy")
        page.get_by_role("link", name="Library").click()
        tap(page, "Waiting: 6")
        expect(page.locator("#outbox")).to_contain_text("The ferryman lied.")

        link.restore()
        strip(page).to_contain_text("Unsent: 2")
        expect(page.locator("#notices")).to_contain_text(f"({faces[0]}, {faces[1]}): ")
        refused = page.locator("#outbox li")
        expect(refused).to_contain_text(["lots", "changed elsewhere"])
        look_over(page, "offline-refused")
        tap(page, "Show both versions")
        both = page.locator("#private_notes-form [role=alert]")
        expect(both.locator(".typed")).to_have_text(["Owes the ferryman.", "The ferryman lied."])
        tap(page, "Keep mine")
        expect(both).to_be_hidden()
        page.goto(table.url("table"))
        expect(page.locator("#log")).to_contain_text("Thrown offline, by the browser")

    kinds = Event.objects.filter(id__gt=before).order_by("id").values_list("kind", flat=True)
    assert list(kinds)[:4] == ["play.hurt", "play.hurt", "play.healed", "roll.tested"]
    assert damage(table) == 1 + 5 + 5 - 3
    assert Roll.objects.get().definition["dice"] == faces
    assert "The ferryman lied." in table.ana.get(sheet).part("#private_notes .prose")


def test_an_imperial_check_and_a_casting_wait_on_a_tables_wifi(open_page, link, settings):
    settings.ALLOWED_HOSTS = [INSECURE_HOST, "testserver"]
    table, laptop = imperial_table(), link.url.replace("127.0.0.1", INSECURE_HOST)
    page = open_page(address="about:blank", installs=True)
    sign_in(page, table.bia, laptop)
    page.goto(laptop + table.url("sheet", table.wren))
    assert not page.evaluate("'serviceWorker' in navigator")
    page.evaluate(READY, [table.url("party")])
    lose_signal(page, link)
    page.locator("#skill-heal").click()
    page.get_by_label("Difficulty", exact=True).fill("6")
    look_over(page, "offline-check")
    tap(page, "Roll")
    faces = faces_thrown(page)
    tap(page, "Done")
    page.get_by_role("radio", name="Actions").check()
    page.locator("#pool-divine label").click()
    page.get_by_label("Energy", exact=True).fill("3")
    tap(page, "Cast")
    page.get_by_role("link", name="How to play").click()
    expect(page.locator("#notices")).to_contain_text("That page needs a connection")
    go_to(page, "Home")
    heading(page).to_have_text("The Drowned Bell")
    strip(page).to_contain_text("Waiting: 2")
    link.restore()
    strip(page).to_be_hidden()
    settled(page)
    roll = Roll.objects.get().definition["roll"]
    assert (len(faces), roll["faces"], roll["check"]["difficulty"]) == (5, faces, 6)
    assert table.sheet(table.wren).energy("divine") == 16 - 3


def test_a_world_page_opens_and_messages_and_spending_wait(prepared, open_page, link):
    prepared.write(Resource(key="mana", name="Mana", maximum="9"))
    tom = add_page(prepared.referee.member, {"title": "Tom"}, hidden=False)
    page = open_page(prepared.ana, link.url + prepared.url("page", tom), installs=True)
    page.evaluate(READY, [prepared.url(each) for each in ("my_sheet", "table", "world")])
    lose_signal(page, link)
    go_to(page, "Table")
    for text in ("Wait for me.", "Wait for me."):
        page.locator("#talk-text").fill(text)
        tap(page, "Send it")  # Enter needs the table's own script, which loads just after it shows
        expect(page.locator("#talk-text")).to_have_value("")
    look_over(page, "offline-talk")
    go_to(page, "Sheet")
    page.locator(".resource summary").click()
    tap(page, "Lower Mana")
    tap(page, "Lower Mana")
    page.goto(link.url + prepared.url("page", tom))
    heading(page).to_have_text("Tom")
    strip(page).to_contain_text("Waiting: 4")
    link.restore()
    strip(page).to_be_hidden()
    go_to(page, "Sheet")
    expect(page.locator('[data-left="mana"]')).to_have_text("7")
    assert [each.text for each in ChatMessage.objects.all()] == ["Wait for me."] * 2


def test_a_silent_link_counts_as_down(prepared, sheet, link):
    link.go_silent()
    take_damage(sheet, 2)
    strip(sheet).to_contain_text("Waiting: 1")
    expect(sheet.get_by_label("Amount")).to_have_value("")
    sheet.reload()
    heading(sheet).to_have_text("Brisa")
    link.restore()
    expect(sheet.locator('[data-value="damage"]')).to_have_text("2")


def test_the_next_person_neither_sees_nor_sends_nor_clears_what_is_kept(prepared, sheet, link):
    lose_signal(sheet, link)
    take_damage(sheet, 2)
    address = sheet.url
    sheet.goto("about:blank")
    link.restore()
    sign_in(sheet, prepared.referee, link.url)
    sheet.goto(f"{link.url}/accounts/logout/")
    expect(sheet.locator("#unsent")).to_be_hidden()
    link.cut()
    sheet.goto(address)
    expect(sheet.locator("main")).to_contain_text("not kept on this device")
    expect(sheet.locator("body")).not_to_contain_text("Brisa")
    expect(sheet.locator("#link-strip button")).to_be_hidden()
    link.restore()
    sheet.goto(f"{link.url}/accounts/logout/")
    with sheet.expect_navigation():
        tap(sheet, "Sign out")
    assert damage(prepared) == 0
    sign_in(sheet, prepared.ana, link.url)
    sheet.goto(address)
    expect(sheet.locator('[data-value="damage"]')).to_have_text("2")


def test_back_with_no_signal_shows_the_copy_and_only_to_its_person(prepared, sheet, link):
    address, about = sheet.url, f"{link.url}/about/"
    take_damage(sheet, 2)
    expect(sheet.locator('[data-value="damage"]')).to_have_text("2")
    sheet.goto(about)
    link.cut()
    sheet.go_back()  # to the browser's own, older, cache of the page
    expect(sheet.locator('[data-value="damage"]')).to_have_text("2")
    strip(sheet).to_contain_text("Updated")
    link.restore()
    sheet.goto(address)
    sign_in(sheet, prepared.bia, link.url)
    sheet.goto(about)
    link.cut()
    sheet.go_back(wait_until="commit")
    expect(sheet.locator("main")).to_contain_text("not kept on this device")


def test_a_page_that_is_gone_is_forgotten(prepared, open_page):
    tom = add_page(prepared.referee.member, {"title": "Tom"}, hidden=False)
    address = prepared.url("page", tom)
    page = open_page(prepared.ana, address)
    page.evaluate(READY.replace("await navigator.serviceWorker?.ready;", ""), [address])
    page.goto("about:blank")
    delete_page(prepared.referee.member, tom)
    page.goto(address)
    forgets(page, address)


def test_trying_again_with_storage_full_still_sends_it(prepared, sheet, link):
    lose_signal(sheet, link)
    take_damage(sheet, "lots")
    link.restore()
    tap(sheet, "Unsent: 1")
    sheet.evaluate("Storage.prototype.setItem = () => { throw new Error('full') }; null")
    with sheet.expect_request(lambda request: "lots" in (request.post_data or "")):
        tap(sheet, "Try again", "#outbox")


def test_a_refusal_holds_the_queue_and_signing_out_first_shows_it(prepared, sheet, link):
    lose_signal(sheet, link)
    take_damage(sheet, 7)
    take_damage(sheet, 1)
    Character.objects.filter(id=prepared.brisa.id).update(player=prepared.bia.seat_id)
    prepared.campaign.restamp()
    link.restore()
    expect(sheet.locator("#notices")).to_contain_text("Hurt (+1): Only its player")
    sheet.goto(f"{link.url}/accounts/logout/")
    expect(sheet.locator("#unsent .typed")).to_have_text(["7", "1"])
    look_over(sheet, "offline-signing-out")
    with sheet.expect_navigation():
        tap(sheet, "Sign out")
    sheet.wait_for_function("() => !document.cookie.includes('signed_out')")
    assert (sheet.evaluate("localStorage.length"), sheet.evaluate(SHELF)) == (0, [])
    assert damage(prepared) == 0


def test_word_of_a_removal_clears_the_campaign(prepared, sheet, link):
    lose_signal(sheet, link)
    take_damage(sheet, 2)
    remove(prepared.referee.member, prepared.ana.seat_id)
    link.restore()
    expect(sheet.locator("main")).to_contain_text("A referee removed you")
    sheet.wait_for_load_state()
    assert sheet.evaluate("localStorage.length") == 0
    forgets(sheet, prepared.id)


def test_leaving_leads_home_though_the_stream_ends_first(prepared, open_page):
    page = open_page(prepared.ana, prepared.url("people"))
    page.on("dialog", lambda question: question.accept())
    held = stall(page, f"**{prepared.url('leave')}", lambda: tap(page, "Leave the campaign"))
    page.evaluate("window.sameDocument = true")
    answer = held.fetch()
    page.evaluate("refused()")
    assert page.evaluate("window.sameDocument")
    held.fulfill(response=answer)
    expect(page.locator("#unattached")).to_contain_text("Brisa")


def test_whoever_leaves_keeps_no_copies_on_any_device(prepared, sheet, link):
    sheet.goto("about:blank")
    prepared.ana.post(prepared.url("leave"))
    sheet.goto(link.url)
    forgets(sheet, prepared.id)


def test_a_guest_who_moves_into_an_account_is_shown_what_is_unsent(prepared, sheet, link):
    lose_signal(sheet, link)
    take_damage(sheet, 2)
    address, account, guest = sheet.url, Person("Ana"), prepared.ana.user
    sheet.goto("about:blank")
    absorb(guest, account.user)
    link.restore()
    sign_in(sheet, account, link.url)
    sheet.goto(address)
    strip(sheet).to_contain_text("Hurt: You did this as a guest")
    forgets(sheet, guest.pk)
    assert damage(prepared) == 0
    tap(sheet, "Unsent: 1")
    tap(sheet, "Try again", "#outbox")
    expect(sheet.locator('[data-value="damage"]')).to_have_text("2")


def test_an_upgrade_reaches_an_installed_app_with_its_queue(prepared, sheet, link, monkeypatch):
    lose_signal(sheet, link)
    take_damage(sheet, 2)
    monkeypatch.setitem(engines["jinja2"].env.globals, "release", lambda: "next")
    link.restore()
    expect(sheet.locator("body")).to_have_attribute("data-edition", "next en")
    expect(sheet.locator('[data-value="damage"]')).to_have_text("2")
    sheet.evaluate("async () => void await (await navigator.serviceWorker.ready).update()")
    eventually(lambda: sheet.evaluate(UPGRADED))
    link.cut()
    sheet.reload()
    heading(sheet).to_have_text("Brisa")
    expect(sheet.locator("body")).to_have_attribute("data-edition", "next en")
    assert sheet.evaluate(UPGRADED)
    assert damage(prepared) == 2


def test_the_browser_would_install_it(phone):
    with phone() as page:
        page.goto("/")
        session = page.context.new_cdp_session(page)
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
