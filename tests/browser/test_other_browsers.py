"""The main journeys in Firefox and WebKit, in a window of a phone's shape. Only with PROOF=full."""

import base64
import os
import shutil
import time
from pathlib import Path

import pytest

from campaigns.core.versions import version_of
from campaigns.models import Member
from campaigns.people.services.campaign_settings import rename_campaign
from tests.browser.webdrivers import Firefox, WebKit, eventually
from tests.proof.calls import FULL

pytestmark = pytest.mark.skipif(not FULL, reason="PROOF=full runs these")

READY = """
    const noted = document.documentElement.dataset;
    if (noted.failures === undefined) {
        noted.failures = "";
        window.addEventListener("error", ({ message }) => (noted.failures += message));
        window.addEventListener("beforeunload", () => (noted.leaving = "yes"));
    }
    if (document.readyState !== "complete" || noted.leaving) return null;
    if (document.querySelector(".htmx-request, form[data-saves][data-unsaved]")) return null;
    const words = (element) => (element.innerText ?? "").replace(/\\s+/g, " ").trim();
    const [at, wanted] = arguments;
"""
FIND = """
    const controls = document.querySelectorAll(`${at} :is(a, button, label, summary)`);
    const shown = [...controls].filter((each) => each.checkVisibility());
    const found = shown.find((each) => words(each).startsWith(wanted));
    found?.scrollIntoView({ block: "center" });
    return found?.control ?? found;
"""
SEES = "return [...document.querySelectorAll(at)].some((each) => words(each).includes(wanted));"
FAULTS = """
    const { scrollWidth, clientWidth } = document.documentElement;
    const failures = document.documentElement.dataset.failures ?? "";
    return scrollWidth > clientWidth ? `${scrollWidth} px wide` : failures;
"""


class Visitor:
    """Taps and types as the browser's own input. Each step waits for the one before."""

    def __init__(self, driver, site):
        self.driver, self.site = driver, site
        driver.send("SetWindowRect", width=390, height=900)

    def run(self, script, *arguments):
        return self.driver.send("ExecuteScript", script=script, args=arguments)

    def open(self, address):
        self.driver.send("Navigate", url=self.site + address)

    def send(self, command, name, at, **values):
        def attempt():
            if found := self.run(READY + FIND, at, name):
                self.driver.send(command, id=next(iter(found.values())), **values)
            return found

        eventually(attempt, f"a control named “{name}”")

    def tap(self, name, at="body"):
        self.send("ElementClick", name, at)

    def type(self, label, text):
        self.send("ElementSendKeys", label, "body", text=text)

    def sees(self, text, at="main"):
        eventually(lambda: self.run(READY + SEES, at, text), f"“{text}” in {at}")
        assert self.run(FAULTS) == ""

    def photograph(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            time.sleep(1)  # for the dice to land
            picture = base64.b64decode(self.driver.send("TakeScreenshot", full=False))
            Path(folder, f"{name}-{type(self.driver).__name__}.png").write_bytes(picture)


@pytest.fixture(params=[Firefox, WebKit])
def rui(request, site, tmp_path):
    if missing := [each for each in request.param.programs if not shutil.which(each)]:
        pytest.fail(f"Not installed: {missing}. docs/testing.md names the packages.")
    with request.param.start(tmp_path) as driver:
        visitor = Visitor(driver, site)
        yield visitor
        visitor.photograph("last")


def test_from_the_landing_page_to_a_fight(rui):
    for journey in (learn, start_a_campaign, write, build_and_roll, end_a_session, fight, check):
        journey(rui)
        rui.photograph(journey.__name__)


def learn(rui):
    rui.open("/")
    rui.tap("Never played?")
    for step in ("Next: Your part", "Next: The dice", "Next: Try it", "Roll the dice"):
        rui.tap(step)
    rui.sees("What do you do?", "#swim")
    assert rui.run("return [...document.fonts].some((font) => font.status === 'loaded')")


def start_a_campaign(rui):
    rui.open("/")
    rui.tap("Start a campaign")
    rui.type("Campaign name", "Sal")
    rui.type("Your name", "Rui")
    rui.tap("Create the campaign")
    rui.tap("Say what it is about")
    rui.type("Pitch", "Four strays and a wagon.")
    rui.tap("Browse")
    rui.tap("Badger", "dialog")
    rui.tap("Save the cover")
    rui.sees("1 of 5 done")
    drawn = "return document.querySelector('#cover .face [href*=badger]').getBBox().width"
    eventually(lambda: rui.run(drawn), "the emblem to be drawn")
    rename_campaign(Member.objects.get(), "Salt Road", version_of("Sal"))
    rui.sees("Salt Road", "h1")  # from elsewhere, through the stream


def write(rui):
    rui.tap("Write an Extension")
    rui.type("Name", "Duelist")
    rui.tap("Save")
    rui.sees("Who holds it")


def build_and_roll(rui):
    rui.tap("Home")
    rui.tap("Build a character")
    rui.tap("Bruno")
    rui.tap("Finish the build")
    rui.tap("Extensions", ".tab-bar")
    rui.sees("Extensions", "#extensions")
    rui.tap("Defense")
    rui.sees("", ".definition:not(:empty)")
    rui.tap("Play", ".tab-bar")
    rui.tap("Luck", "#attributes")
    rui.tap("Roll", "#roll")
    rui.sees("App dice", "#result")


def end_a_session(rui):
    rui.tap("Done")
    rui.tap("Home")
    rui.tap("End session")
    rui.tap("7", "#award-everyone")
    rui.tap("Award 7 XP")
    rui.sees("Previously…")
    rui.tap("Ledger")
    rui.sees("Total 7", "#totals")


def fight(rui):
    rui.open("/")
    rui.tap("Try the demo", ".game:first-child")
    rui.tap("Table", "nav.tabs")
    rui.tap("Run")
    rui.tap("Captain", "#move")
    rui.tap("Attack", "#move .answer")
    rui.sees("Captain", "#undo-bar")
    rui.tap("Undo", "#undo-bar")
    rui.sees("Redo: Bruk", "#undo-bar")


def check(rui):
    rui.open("/")
    rui.tap("Try the demo", ".game:last-child")
    rui.tap("Wren", "#party")
    rui.tap("Swim")
    rui.tap("Roll")
    rui.sees("2d4", "#last-check")
