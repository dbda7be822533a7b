"""Taps on a bad connection. `test_every_button.py` has what holds for all of them."""

import os
import re

import pytest
from playwright.sync_api import expect

from campaigns.journal.models import Action
from tests.browser.chromium import INSECURE_HOST
from tests.browser.looking import look_over, settled
from tests.browser.proxy import proxy_to
from tests.browser.using import take_damage, tap
from tests.characters.profile.pictures import picture
from tests.imperial_cast import imperial_table


@pytest.fixture
def proxy(site):
    with proxy_to(site) as running:
        yield running


@pytest.fixture
def sheet(prepared, open_page, proxy):
    return open_page(prepared.ana, proxy.url + prepared.url("sheet", prepared.brisa))


def notices(page):
    return expect(page.locator("#notices"))


def value(page, key):
    return expect(page.locator(f'[data-value="{key}"]'))


def test_a_retried_undo_takes_back_only_what_it_named(prepared, sheet, open_page, proxy):
    for amount, total in ((1, "1"), (2, "3")):
        take_damage(sheet, amount)
        value(sheet, "damage").to_have_text(total)
    table = open_page(prepared.referee, proxy.url + prepared.url("table"))
    proxy.arm("lose answer")
    table.locator("#undo-bar").get_by_role("button", name="Undo").click()
    notices(table).to_contain_text("Not saved")
    table.evaluate("clearTimeout(retryTimer)")  # or on a slow machine it would not wait for the tap
    take_damage(sheet, 4)
    expect(table.locator("#log")).to_contain_text("takes 4 damage")
    look_over(table, "not-saved")
    tap(table, "Try again")
    notices(table).not_to_contain_text("Not saved")
    assert prepared.sheet(prepared.brisa).state.damage == 5


def test_taps_outlive_the_page_and_land_in_order(prepared, sheet):
    sheet.route("**/*", lambda r: r.abort() if r.request.method == "POST" else r.continue_())
    take_damage(sheet, 5)
    sheet.get_by_label("Amount").fill("3")
    tap(sheet, "Heal")
    notices(sheet).to_contain_text("Hurt (+1): Not saved")
    sheet.get_by_role("link", name="Home").click()
    sheet.wait_for_url(f"**{prepared.url('party')}")
    notices(sheet).to_contain_text("Hurt (+1): Not saved")
    sheet.unroute("**/*")
    sheet.reload()
    expect(sheet.locator("#party")).to_contain_text("Damage 2")
    assert sheet.evaluate("localStorage.length") == 0


def test_an_old_tap_waits_to_be_asked_for_and_can_be_discarded(prepared, sheet, proxy):
    proxy.arm("lose request")
    tap(sheet, "Rest")
    notices(sheet).to_contain_text("Not saved")
    sheet.clock.set_system_time(sheet.evaluate("Date.now()") / 1000 + 3600)
    sheet.reload()
    notices(sheet).to_contain_text("Rest: Not saved")
    tap(sheet, "Discard")
    settled(sheet)
    sheet.reload()
    settled(sheet)
    assert [write.status for write in proxy.writes] == [None]


def test_a_tap_is_never_sent_as_whoever_signs_in_next(prepared, sheet, proxy):
    proxy.arm("lose request")
    take_damage(sheet, 5)
    notices(sheet).to_contain_text("Not saved")
    session = prepared.referee.client.cookies["sessionid"].value
    sheet.context.add_cookies([{"name": "sessionid", "value": session, "url": proxy.url}])
    tap(sheet, "Try again")
    notices(sheet).to_contain_text("You are signed out")
    sheet.reload()
    settled(sheet)
    notices(sheet).to_be_empty()
    assert prepared.sheet(prepared.brisa).state.damage == 0


def test_a_refusal_stays_while_others_act(prepared, sheet, open_page):
    take_damage(sheet, "lots")
    refusal = sheet.locator("#harm").get_by_role("alert")
    expect(refusal).to_be_visible()
    take_damage(open_page(prepared.referee, prepared.url("sheet", prepared.brisa)), 1)
    value(sheet, "damage").to_have_text("1")
    expect(refusal).to_be_visible()
    take_damage(sheet, 2)
    value(sheet, "damage").to_have_text("3")
    expect(refusal).to_be_hidden()


def test_every_quick_tap_on_a_counter_counts(open_page, proxy):
    table = imperial_table()
    address = table.url("sheet", table.basalt)
    counter = table.url("imperial_count", table.basalt)
    table.ana.post(counter, {"name": "Wounds", "change": 1})
    page = open_page(table.ana, proxy.url + address)
    page.get_by_role("radio", name="Actions").check()
    proxy.arm("hold answer")
    page.get_by_role("button", name="Raise Wounds").click(click_count=5)
    proxy.released.set()
    expect(page.locator(".tally", has_text="Wounds").locator(".n")).to_have_text("6")


def test_the_builder_saves_on_after_a_lost_answer(prepared, builder, proxy):
    builder.goto(re.sub(r"^http://[^/]+", proxy.url, builder.url))
    proxy.arm("lose answer")
    tap(builder, "Raise Body")
    notices(builder).to_contain_text("Not saved")
    tap(builder, "Raise Ego")
    value(builder, "ego").to_have_text("2")
    notices(builder).to_be_empty()
    builder.reload()
    value(builder, "body").to_have_text("2")
    value(builder, "ego").to_have_text("2")


def test_a_tap_behind_an_autosave_does_not_conflict_with_it(builder, proxy):
    builder.goto(re.sub(r"^http://[^/]+", proxy.url, builder.url))
    proxy.arm("hold answer")
    builder.get_by_label("Name").fill("Marola")
    builder.get_by_label("Age", exact=True).fill("19")
    tap(builder, "Surprise me")
    proxy.released.set()
    expect(builder.locator("#pinned")).to_contain_text("0 points left")
    assert [write.status for write in proxy.writes if write.status == 409] == []
    expect(builder.get_by_label("Age", exact=True)).to_have_value("19")


def test_a_true_conflict_in_the_builder_is_announced_where_the_reader_is(builder, prepared):
    builder.route("**/live/", lambda route: route.abort())
    builder.reload()
    prepared.ana.get(builder.url).press("Recalculate", name="Elsewhere")
    builder.get_by_label("Biography").fill("Born in a storm.")
    notices(builder).to_contain_text("changed elsewhere")
    tap(builder, "Show")
    expect(builder.get_by_role("button", name="Keep mine")).to_be_in_viewport()


def test_back_shows_the_page_as_it_is_now(prepared, open_page):
    page = open_page(prepared.ana, prepared.url("manage", prepared.brisa))
    tap(page, "Make a link")
    link = page.get_by_role("button", name="Revoke the link")
    expect(link).to_be_visible()
    page.get_by_role("link", name="Home").click()
    page.wait_for_url(f"**{prepared.url('party')}")
    page.go_back()
    expect(link).to_be_visible()


def test_a_slow_upload_shows_its_progress_and_holds_up_no_tap(prepared, open_page):
    page = open_page(prepared.ana, prepared.url("manage", prepared.brisa))
    page.clock.install()
    network = page.context.new_cdp_session(page)
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 60_000}
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", slow)
    photo = picture() + os.urandom(3_000_000)
    page.get_by_label("Picture", exact=True).set_input_files(
        {"name": "brisa.jpg", "mimeType": "image/jpeg", "buffer": photo}
    )
    actions = Action.objects.count()
    tap(page, "Use this picture")
    page.wait_for_function("() => document.querySelector('#notices progress')?.value > 0")
    page.clock.run_for(30_000)
    tap(page, "Make a link")
    expect(page.get_by_role("button", name="Revoke the link")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert Action.objects.count() == actions + 1
    network.send("Network.emulateNetworkConditions", slow | {"uploadThroughput": -1})
    expect(page.locator("main .face img")).to_be_visible()


def test_a_tap_outlives_a_reload_without_https(prepared, open_page, proxy, settings):
    settings.ALLOWED_HOSTS = [INSECURE_HOST]
    laptop = proxy.url.replace("127.0.0.1", INSECURE_HOST)
    page = open_page(address="about:blank")
    session = prepared.ana.client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": laptop}])
    page.goto(laptop + prepared.url("sheet", prepared.brisa))
    assert not page.evaluate("isSecureContext")
    proxy.arm("lose request")
    take_damage(page, 4)
    notices(page).to_contain_text("Not saved")
    page.reload()
    value(page, "damage").to_have_text("4")
    expect(page.get_by_label("Amount")).to_have_value("")


def test_taps_work_where_nothing_can_be_stored(prepared, sheet):
    sheet.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('Blocked') } })"
    )
    sheet.reload()
    take_damage(sheet, 4)
    value(sheet, "damage").to_have_text("4")
