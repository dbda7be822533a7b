from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.looking import look_over, settled
from tests.fenaria.accounts.ways_in import seat_link
from tests.proof.site import eventually


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def test_a_visitor_builds_alone_and_later_makes_an_account(open_page):
    page = open_page()
    look_over(page, "landing")
    tap(page, "Build a character")
    page.wait_for_url("**/build/")
    page.get_by_label("Name").fill("Marola")
    settled(page)
    words = page.locator("#recovery li").all_inner_texts()
    look_over(page, "recovery-code")

    phone = open_page()
    phone.get_by_label("Recovery code").fill(" ".join(words[1:]))
    tap(phone, "Get back in")
    look_over(phone, "recover")
    phone.get_by_label("Recovery code").fill(" ".join(words))
    tap(phone, "Get back in")
    expect(phone.locator("#unattached")).to_contain_text("Marola")
    assert " ".join(words[1:]) not in phone.evaluate(
        "JSON.stringify([localStorage, sessionStorage])"
    )

    page.go_back()
    expect(page.locator("#unattached")).to_contain_text("Marola")
    tap(page, "You", "link")
    page.once("dialog", lambda dialog: dialog.accept())
    tap(page, "Sign out other devices")
    page.wait_for_url("/")
    expect(page.locator("#recovery li")).to_have_count(8)
    tap(page, "I have saved it")
    expect(page.locator("#recovery")).to_have_count(0)
    tap(page, "You", "link")
    look_over(page, "account")
    tap(page, "Make an account", "link")
    page.get_by_label("Email").fill("ana@example.org")
    page.get_by_label("Password").fill("short")
    tap(page, "Make the account")
    look_over(page, "sign-up")
    page.get_by_label("Password").fill("salt and otters")
    tap(page, "Make the account")
    expect(page.locator("#unattached")).to_contain_text("Marola")


def test_a_referee_starts_a_campaign_and_watches_a_guest_arrive(open_page):
    referee = open_page(viewport=DESKTOP, permissions=["clipboard-read"])
    tap(referee, "Start a campaign", "link")
    referee.get_by_label("Campaign name").fill("Salt Road")
    referee.get_by_label("Your name").fill("Rui")
    look_over(referee, "new-campaign")
    tap(referee, "Create the campaign")
    tap(referee, "Invite people", "link")
    look_over(referee, "invite")
    tap(referee, "Copy the link")

    copied = eventually(lambda: referee.evaluate("navigator.clipboard.readText()"))
    guest = open_page(address=copied)
    guest.get_by_label("Your name").fill("Caio")
    look_over(guest, "join")
    tap(guest, "Join")
    expect(guest.locator("#pinned")).to_contain_text("points left")
    expect(referee.locator("#arrived")).to_contain_text("Rui and Caio")


def test_a_seat_link_and_a_removal_stop_the_open_tabs(prepared, open_page):
    table = prepared
    lost_phone = open_page(table.ana, table.url("sheet", table.brisa))
    referee = open_page(table.referee, table.url("people"))
    referee.on("dialog", lambda dialog: dialog.accept())
    ana = referee.locator(f"#seat-{table.ana.seat_id}")
    ana.locator("summary").click()
    look_over(referee, "people")
    tap(ana, "Make a seat link")
    look_over(referee, "seat-link")

    new_phone = open_page(address=referee.get_by_role("textbox", name="Link").input_value())
    tap(new_phone, "Take the seat")
    expect(new_phone.get_by_role("heading", level=1)).to_have_text("Brisa")
    look_over(new_phone, "seat-taken")
    expect(lost_phone.locator("main")).to_contain_text("Your seat in Salt Road was moved")

    tap(referee, "Done", "link")
    ana.locator("summary").click()
    look_over(referee, "seat-moved")
    tap(ana, "Remove")
    expect(new_phone.locator("main")).to_contain_text("A referee removed you from Salt Road")
    tap(new_phone, "Go to the start", "link")
    expect(new_phone.locator("#unattached")).to_contain_text("Brisa")
    look_over(new_phone, "removed")


def test_a_referee_joins_two_seats_and_parts_them_again(prepared, open_page):
    table = prepared
    referee = open_page(table.referee, table.url("people"))
    referee.on("dialog", lambda dialog: dialog.accept())
    bia = open_page(table.bia, seat_link(table, table.ana))
    look_over(bia, "take-seat")
    tap(bia, "Ask the referee")
    expect(referee.get_by_role("button", name="Yes, join the seats")).to_be_visible()
    look_over(referee, "merge-request")
    tap(referee, "Yes, join the seats")

    ana = referee.locator(f"#seat-{table.ana.seat_id}")
    expect(ana).to_contain_text("Ilse")
    ana.locator("summary").click()
    tap(ana, "Move the seat back")
    expect(referee.locator(f"#seat-{table.bia.seat_id}")).to_contain_text("Ilse")
    assert table.ana.member.user == table.ana.user


def test_a_referee_views_as_a_player_and_then_hands_over(prepared, open_page):
    table = prepared
    bia = open_page(table.bia)
    look_over(bia, "home")
    bia.goto(table.url("people"))
    referee = open_page(table.referee, table.url("people"))
    referee.on("dialog", lambda dialog: dialog.accept())
    tap(referee, "View as player")
    expect(referee.locator("#watching")).to_be_visible()
    look_over(referee, "viewing-as")
    tap(referee, "Back to refereeing")

    referee.goto(table.url("party"))
    tap(referee, "Settings", "link")
    seat = referee.locator(f"#seat-{table.bia.seat_id}")
    seat.locator("summary").click()
    tap(seat, "Hand the campaign over")
    expect(bia.locator("#ending")).to_be_visible()
    tap(referee, "Leave the campaign")
    expect(bia.locator("#vacant")).to_contain_text("Rui")
