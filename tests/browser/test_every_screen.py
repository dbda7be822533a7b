"""Every screen of both systems, full and empty, has to fit a phone and be accessible.

Loading a page costs more than all its checks, so one page shows each screen in turn. Ordinarily
that is in Portuguese, whose words are longer, and what the systems share is shown once. With
PROOF=full, each is shown in both languages. With EVERY_LOOK=1, each is also loaded for real and
looked over at both sizes in both schemes, which takes minutes.
"""

from itertools import product

import pytest

from tests.browser.conftest import PHONE
from tests.browser.looking import SIZES, THOROUGH, equip, faults_of, glance, resize, settled
from tests.proof.calls import FULL
from tests.screens import OF_NO_GAME, Blank, Demo

WHOLE = FULL or THOROUGH
LOOKS = {
    ("fenaria", "pt-br"): ("phone", "dark"),
    ("imperial", "pt-br"): ("desktop", "light"),
    ("fenaria", "en"): ("desktop", "light"),
    ("imperial", "en"): ("phone", "dark"),
}
NARROWEST = {"width": 320, "height": 640}
MISFITS = """async screens => {
    const misfits = [];
    for (const [name, html] of screens) {
        await looking.show(html);
        const faults = [...looking.sidewaysScroll(), ...looking.brokenWords()];
        faults.push(...looking.clippedPlaceholders());
        misfits.push(...faults.map(fault => `${name} ${fault}`));
    }
    return misfits;
}"""


def every_screen(system, language):
    for state, kind in (("full", Demo), ("empty", Blank)):
        campaign = kind(system, language)
        if system != "fenaria" and not WHOLE:
            campaign.left_out = OF_NO_GAME
        for screen in campaign.screens():
            yield screen._replace(name=f"{system}-{state}-{screen.name}-{language}")


def faults_when_shown(page, screens, size, scheme):
    screens = [(screen.name, screen.page.html) for screen in screens]
    page.goto("/about/")
    equip(page)
    resize(page, NARROWEST)
    yield from page.evaluate(MISFITS, screens)
    for name, html in screens:
        page.evaluate("html => looking.show(html)", html)
        yield from faults_of(page, name, size, scheme)


def faults_when_loaded(page, screens, language):
    for screen in screens:
        resize(page, PHONE)
        visit(page, screen)
        assert page.locator("html").get_attribute("lang") == language
        equip(page)
        if not screen.address:
            page.evaluate("html => looking.show(html)", screen.page.html)
        for fault in page.evaluate("looking.unfold(), looking.brokenWords()"):
            yield f"{screen.name} {fault}"
        for look in product(SIZES, ("dark", "light")):
            yield from faults_of(page, screen.name, *look)


def visit(page, screen):
    page.goto("about:blank")  # or the last person's live page would notice the change of cookies
    page.context.clear_cookies()
    page.context.add_cookies(
        [
            {"name": name, "value": cookie.value, "domain": "127.0.0.1", "path": "/"}
            for name, cookie in screen.page.person.client.cookies.items()
        ]
    )
    page.goto(screen.address or "/about/")
    settled(page)


@pytest.mark.long
@pytest.mark.parametrize("language", ["en", "pt-br"] if WHOLE else ["pt-br"])
@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_every_screen_fits_and_is_accessible(open_page, short_forecasts, system, language):
    page = open_page(address="about:blank", locale=language)
    screens = every_screen(system, language)
    if THOROUGH:
        faults = list(faults_when_loaded(page, screens, language))
    else:
        faults = list(faults_when_shown(page, screens, *LOOKS[system, language]))
    assert not faults, "\n".join(faults)


def test_the_checks_find_what_they_look_for(open_page):
    page = open_page(address="/about/")
    equip(page)
    assert faults_of(page, "about", "phone", "light") == []
    page.evaluate("""() => {
        document.querySelector("h1").style.width = "2rem";
        document.querySelector("h2").style.color = "#eee";
        document.querySelector("main").append(document.createElement("button"));
        document.querySelector("footer").style.width = "400px";
    }""")
    found = " ".join(faults_of(page, "spoiled", "phone", "light"))
    assert all(fault in found for fault in ("400 px wide", "color-contrast", "button-name"))
    assert "color-contrast" not in " ".join(glance(page, "spoiled", "phone", "light"))
    page.evaluate("document.querySelector('h2').style.color = '#222'")
    assert "color-contrast" in " ".join(glance(page, "spoiled", "phone", "dark"))
    assert "breaks “credits” in #main" in " ".join(page.evaluate("looking.brokenWords()"))
