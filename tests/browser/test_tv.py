"""A TV needs nobody to touch it."""

from playwright.sync_api import expect

from campaigns.table.services.bestiary import save_beast, send_beast
from campaigns.table.services.moves import hurt
from campaigns.table.tv.services import open_tv, revoke_tv
from fenaria.games.fenaria.rolls.services import roll_test
from rules.fenaria.attempts import Terms
from tests.browser.conftest import FULL_HD
from tests.browser.looking import look_over
from tests.campaigns.table.fighting import BANDIT

COUNT_WAKE_LOCKS = """Object.defineProperty(navigator, "wakeLock", {
    value: { request: async () => { window.locks = (window.locks || 0) + 1; } },
})"""
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("#tv *:not(.unseen)")]
    .filter(each => [...each.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
    .map(each => parseFloat(getComputedStyle(each).fontSize)))"""


def test_a_tv_stays_awake_catches_up_after_a_cut_and_ends_when_revoked(prepared, open_page):
    referee = prepared.referee.member
    open_tv(referee)
    send_beast(referee, save_beast(referee, BANDIT), 20)
    tv = open_page(address="/tv/", viewport=FULL_HD)
    tv.add_init_script(COUNT_WAKE_LOCKS)
    tv.get_by_label("Code").fill(prepared.campaign.tv_link.code)
    tv.keyboard.press("Enter")
    expect(tv.locator("#tv-stage h2")).to_have_text("Brisa")

    roll_test(referee, [prepared.brisa.id], Terms(value="body", difficulty=20), dice=(5, 6))
    expect(tv.locator("#tv-roll .verdict")).to_have_text("Success")
    assert tv.evaluate("window.locks") == 1
    assert tv.evaluate(SMALLEST_TEXT) > 23
    assert tv.evaluate("document.documentElement.scrollHeight") == FULL_HD["height"]
    look_over(tv, "tv")

    with tv.expect_event("requestfailed"):
        tv.route(tv.url, lambda route: route.abort(), times=1)
        hurt(referee, prepared.ilse.id, 7)
    expect(tv.locator("#tv-party")).to_contain_text("Damage 7")

    revoke_tv(referee)
    expect(tv.locator("h1")).to_have_text("This TV link has ended")
