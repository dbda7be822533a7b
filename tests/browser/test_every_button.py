"""Every button that writes, tapped through a bad connection. The database holds what was meant.

The buttons are those that `tests.proof.walk` finds by using the app, so a new one joins unasked.
Ordinarily a seeded sample is tapped. `PROOF=full` taps them all under every fault, and
`BUTTONS=undo,buy` does that for those routes alone.
"""

import math
import os
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, product
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl, urljoin, urlsplit

import pytest
from playwright.sync_api import Error as BrowserError
from playwright.sync_api import expect

from campaigns.journal import news
from tests.browser.looking import settled
from tests.browser.proxy import proxy_to
from tests.database import changed_tables, read_tables, restore_tables
from tests.fenaria.transfer.tables import upload
from tests.games import SYSTEMS
from tests.proof.calls import FULL, Call, taken_back
from tests.proof.conftest import unhurried  # noqa: F401
from tests.proof.planted import Planted
from tests.proof.repeating import SHOWN_ONCE
from tests.proof.walk import Walk

SAMPLED = 1 / 14
CHOSEN = set(os.environ.get("BUTTONS", "").split(",")) - {""}
TAPPING = Path(__file__).with_name("tapping.js")
TOKENS = ("once", "csrfmiddlewaretoken", "preview")


@dataclass
class Button:
    table: Planted
    call: Call
    page: str
    tables: dict  # the database, as it stood when the button was there to be tapped

    @property
    def request(self):
        return {"path": self.call.path, "values": self.call.form}


def is_chosen(kind):
    return kind[0] in CHOSEN if CHOSEN else FULL or Random(str(kind)).random() < SAMPLED


class Finder:
    """Notes each request of the walk that writes."""

    def __init__(self):
        self.walk, self.buttons = Walk(), {}

    def find(self):
        for system in SYSTEMS:
            self.table = Planted(system)
            self.walk.through(self.table, [self])
        return list(self.buttons.values())

    def inspect(self, call, fields):
        kind = (call.route, *sorted(fields))
        if "once" not in (call.form or ()) or kind in self.buttons or not is_chosen(kind):
            return
        tables = read_tables()
        with taken_back():
            call.send()
            writes = changed_tables(tables, read_tables())
        if writes or "preview" not in call.form:
            self.buttons[kind] = Button(self.table, call, self.page_of(call), tables)

    def page_of(self, call):
        """What a preview showed is reached by filling in the page that it began on."""
        for earlier in reversed(self.walk.pressed):
            if "preview" not in earlier.form or earlier.address != self.referer(call):
                break
            call = earlier
        page = self.referer(call)
        with taken_back():
            while Call.to(call.by, page, cookies=call.cookies).send()[0].status_code >= 400:
                page = urljoin(page, "..")  # no page led to it, so try those above it
        return page

    def referer(self, call):
        return call.headers.get("Referer", call.address).removeprefix("http://testserver")


class Trial:
    """One button, under one fault, on a page opened afresh."""

    def __init__(self, page, proxy, button):
        self.page, self.proxy, self.button = page, proxy, button
        self.commands = 1

    def open(self):
        page, call = self.page, self.button.call
        page.goto(f"{self.proxy.url}/robots.txt")
        page.evaluate("localStorage.clear()")
        self.proxy.arm(None)
        restore_tables(self.button.tables)
        page.context.clear_cookies()
        cookies = (call.cookies or call.by.client.cookies).items()
        kept = [{"name": name, "value": each.value} for name, each in cookies if name != "messages"]
        page.context.add_cookies([each | {"url": self.proxy.url} for each in kept])
        page.goto(self.proxy.url + self.button.page)
        for _ in range(3):
            if not page.evaluate("request => tapping.fill(request)", self.button.request):
                break
            settled(page)
        for name, content in call.files.items():
            file = upload(content)
            chosen = {"name": file.name, "mimeType": "text/plain", "buffer": file.read()}
            page.locator(f"[type=file][name={name}]").set_input_files(chosen)
        settled(page)

    def tap(self, fault, *, twice=False):
        page = self.page
        button = page.evaluate_handle("request => tapping.button(request)", self.button.request)
        assert button.as_element(), f"It is not on {self.button.page}"
        self.proxy.arm(fault)
        self.meant = page.evaluate("each => tapping.tap(...each)", [button, twice])
        self.until(lambda: self.proxy.writes)
        self.first = self.proxy.writes[0]
        self.until(lambda: fault == "lose request" or self.first.status)

    def until(self, condition):
        deadline = time.monotonic() + 15
        while not condition():
            assert time.monotonic() < deadline, "Nothing was sent"
            self.page.context.cookies()  # lets Playwright answer a dialog, even in mid-navigation
            time.sleep(0.02)

    def notice_failure(self):
        if self.meant["scripted"]:
            self.calm()
            if self.is_waiting():
                expect(self.page.locator("#notices")).to_contain_text("Not saved")

    def is_waiting(self):
        """The write itself may have taken the page away, by way of a live update."""
        return self.page.evaluate("queue.length > 0 || noticeOf('upload') !== null")

    def try_again(self):
        if not self.meant["scripted"]:
            self.page.wait_for_function("() => location.protocol === 'chrome-error:'")
            self.page.reload()
        elif self.is_waiting():
            self.page.locator("#notices").get_by_role("button", name="Try again").click()
        self.calm()

    def calm(self):
        """Until nothing is in flight, through any change of page."""
        quiet = 0
        while quiet < 2:
            with suppress(BrowserError):
                quiet, address, was_quiet = 0, self.page.url, quiet
                self.page.wait_for_load_state()
                settled(self.page)
                self.page.wait_for_timeout(60)
                ready = "document.readyState === 'complete' && !document.querySelector(busy)"
                if self.page.evaluate(f"busy => {ready}", ".htmx-request, [data-stale]"):
                    quiet = (was_quiet + 1) * (self.page.url == address)
            assert time.monotonic() < self.deadline, "The page never came to rest"

    def request_lost(self):
        self.tap("lose request")
        self.notice_failure()
        self.try_again()

    def answer_lost(self):
        self.tap("lose answer")
        self.notice_failure()
        self.try_again()

    def refresh_before_the_retry(self):
        self.tap("lose answer")
        self.notice_failure()
        self.somebody_else_acts()
        self.first.tables = read_tables()
        if self.meant["scripted"]:
            self.page.evaluate("refresh()")  # for a page that is not live
        self.notice_failure()
        self.try_again()

    def somebody_else_acts(self):
        table = self.button.table
        sheet = table.bia.get(table.url("sheet", table.friend))
        if sheet.soup.select("#story-form"):
            sheet.press("Save the story", biography="Meanwhile.")

    def second_tap(self):
        self.tap("hold answer", twice=True)
        if self.meant["scripted"]:
            # The write may take the page away first, by way of a live update.
            self.page.wait_for_function("() => !window.secondTapIsComing")
        else:
            self.until(lambda: len(self.proxy.writes) > 1)
        self.proxy.released.set()
        self.calm()
        self.commands += self.meant["repeats"]

    def back_afterwards(self):
        visits = self.page.evaluate("navigation.currentEntry.index")
        self.tap(None)
        self.calm()
        if self.page.evaluate("navigation.currentEntry.index") == visits:
            self.page.goto(f"{self.proxy.url}/about/")
        if not self.meant["scripted"] and self.first.status == 200:
            self.page.evaluate("history.back()")  # the browser may ask before it shows a POST again
            self.page.wait_for_timeout(500)
            return
        self.page.go_back()
        self.calm()
        shown = self.main_text()
        self.page.goto(self.page.url)
        self.calm()
        current = self.main_text()
        assert shown == current, f"Back shows an old page: {set(shown) ^ set(current)}"

    def main_text(self):
        self.page.evaluate("document.getElementById('news')?.remove()")
        self.page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
        return self.page.locator("main").inner_text().split()

    def run(self, fault):
        self.deadline = time.monotonic() + 60
        self.open()
        fault(self)
        writes = self.proxy.writes
        commands = {write.id: write for write in reversed(writes) if write.status}
        assert len({write.id for write in writes}) == len(commands) == self.commands
        sent = {(write.address, write.body) for write in writes}
        assert len(sent) == self.commands, "A retry sent something else"
        assert urlsplit(self.first.address).path == self.button.call.path
        assert commands[self.first.id].status < 400, "It was refused"
        if b"Content-Disposition" not in self.first.body:
            values = parse_qsl(self.first.body.decode(), keep_blank_values=True)
            assert without_tokens(values) == without_tokens(self.meant["values"])
        meant = commands[writes[-1].id].tables
        counts_only = self.button.call.route in SHOWN_ONCE
        assert changed_tables(meant, read_tables(), counts_only=counts_only) == []
        if self.meant["scripted"]:
            assert not self.is_waiting(), "It is still waiting to be sent"
            assert writes[-1].status < 400 or self.commands > 1, "The retry was refused"


def without_tokens(values):
    return [(name, value.replace("\r", "")) for name, value in values if name not in TOKENS]


FAULTS = (
    Trial.request_lost,
    Trial.answer_lost,
    Trial.refresh_before_the_retry,
    Trial.second_tap,
    Trial.back_afterwards,
)


def trials(buttons):
    if FULL or CHOSEN:
        return list(product(buttons, FAULTS))
    return list(zip(buttons, cycle(FAULTS), strict=False))


@pytest.mark.usefixtures("unhurried")
def test_every_tap_does_what_was_meant_once(site, open_page, monkeypatch):
    monkeypatch.setattr(news, "NEW_VISIT", math.inf)  # a full run outlasts a visit
    buttons, faults = Finder().find(), []
    assert len(buttons) >= (1 if CHOSEN else 100 if FULL else len(FAULTS))
    context = open_page(address="about:blank").context
    context.add_init_script(path=TAPPING)
    context.on("dialog", lambda question: question.accept())
    context.on("weberror", lambda failure: faults.append(str(failure.error)))
    with proxy_to(site) as proxy:
        for button, fault in trials(buttons):
            page = context.new_page()
            try:
                Trial(page, proxy, button).run(fault)
            except (AssertionError, BrowserError) as error:
                faults.append(f"{button.call.route}, {fault.__name__}: {error!s:.300}")
                print(faults[-1], flush=True)
            proxy.released.set()
            page.close()
    print(f"{len(buttons)} buttons, {len(trials(buttons))} trials")
    assert not faults, "\n".join(faults)
