"""Every screen of both systems has to fit a phone, full and empty, in both languages.

axe is slow and most templates are shared, so each system gets one look. With EVERY_LOOK=1, each
screen is loaded afresh and looked over at both sizes in both schemes, which takes minutes.
"""

import os
from itertools import product

import pytest

from tests.browser.conftest import PHONE
from tests.browser.looking import SIZES, look_over
from tests.screens import Blank, Demo

EVERY_LOOK = list(product(SIZES, ("dark", "light"))) if os.environ.get("EVERY_LOOK") else []
LOOKS = {("fenaria", "pt-br"): [("phone", "dark")], ("imperial", "en"): [("desktop", "light")]}

SWAP = """html => {
    const next = new DOMParser().parseFromString(html, "text/html");
    document.title = next.title;
    document.body.replaceWith(next.body);
}"""
UNFOLD = "for (const each of document.querySelectorAll('main details')) each.open = true"
# Text wraps anywhere rather than overflow, so a box that is too narrow shows as a broken word.
BROKEN_WORDS = r"""() => {
    const broken = [], range = new Range();
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        if (text.parentElement.closest("code, pre, .unseen")) continue;
        for (const word of text.data.matchAll(/(?<=^|\s)\p{L}+(?=[\s.,:]|$)/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const [first, ...rest] = range.getClientRects();
            if (rest.some(piece => piece.top !== first.top)) broken.push(word[0]);
        }
    }
    return broken;
}"""


def assets(screen):
    return [tag.get("href") or tag["src"] for tag in screen.page.soup.select("link, script[src]")]


@pytest.mark.parametrize("language", ["en", "pt-br"])
@pytest.mark.parametrize("system", ["fenaria", "imperial"])
@pytest.mark.parametrize("campaign", [Demo, Blank])
def test_every_screen_fits_and_is_accessible(open_page, campaign, system, language):
    looks = EVERY_LOOK or LOOKS.get((system, language))
    page, loaded, faults = open_page(address="about:blank", locale=language), None, []
    for screen in campaign(system, language).screens():
        # Loading a page and axe with it costs more than all the checks.
        if assets(screen) == loaded and not EVERY_LOOK:
            page.evaluate(SWAP, screen.page.html)
        else:
            visit(page, screen)
            assert page.locator("html").get_attribute("lang") == language
            loaded = assets(screen)
        page.evaluate(UNFOLD)
        if broken := page.evaluate(BROKEN_WORDS):
            faults.append(f"{screen.name} breaks {broken}")
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            faults.append(f"{screen.name} scrolls sideways")
        try:
            if looks:
                look_over(page, f"{campaign.__name__}-{system}-{screen.name}-{language}", looks)
        except AssertionError as fault:
            faults.append(str(fault))
    assert not faults, "\n".join(faults)


def visit(page, screen):
    page.goto("about:blank")  # or the last person's live page would notice the change of cookies
    page.context.clear_cookies()
    page.context.add_cookies(
        [
            {"name": name, "value": cookie.value, "domain": "127.0.0.1", "path": "/"}
            for name, cookie in screen.page.person.client.cookies.items()
        ]
    )
    page.goto(screen.address)
