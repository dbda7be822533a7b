"""One tap of one button under faults of the link, and what must be true afterwards."""

from contextlib import nullcontext, suppress
from difflib import ndiff
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from django.core.exceptions import PermissionDenied
from django.http import Http404
from playwright.sync_api import Error as BrowserError

from campaigns.core.versions import version_of
from campaigns.models import Member
from characters.models import Character
from characters.services.story import update_story
from characters.story import story_of
from tests.browser.proxy import BLANK, LANDED
from tests.database import changed_tables, read_tables, restore_tables
from tests.proof.repeating import SHOWN_ONCE

TAPPING = Path(__file__).with_name("tapping.js")
TOKENS = ("once", "csrfmiddlewaretoken", "preview")
MOST_VISITS = 6  # that one tap may lead through


class Phone:
    """One page for all the trials, since a new one costs more than a trial does."""

    def __init__(self, page, proxy):
        self.page, self.proxy, self.errors = page, proxy, []
        page.add_init_script(path=TAPPING)
        page.on("dialog", lambda question: question.accept())
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.put_down()

    def put_down(self):
        """Leave the app, wait until the server has finished with it, and read what it left."""
        self.proxy.released.set()
        for _ in range(MOST_VISITS):
            with suppress(BrowserError):  # a failed trial may leave the page on its way elsewhere
                self.page.goto(self.proxy.url + BLANK)
                break
        self.at_rest("tapping.forget()")
        self.proxy.until(lambda: not self.proxy.under_way, "The server never finished")
        self.tables = read_tables()

    def pick_up(self, button):
        restore_tables(button.tables, self.tables)
        self.proxy.arm(None)
        self.errors.clear()
        self.page.context.clear_cookies()
        cookies = [{"name": name, "value": value} for name, value in button.cookies.items()]
        self.page.context.add_cookies([each | {"url": self.proxy.url} for each in cookies])
        self.page.goto(self.proxy.url + button.page)

    def at_rest(self, expression="null"):
        """Its value once nothing is in flight, through any change of page."""
        for _ in range(MOST_VISITS):
            try:
                return self.page.evaluate(f"tapping.rest().then(() => {expression})")
            except BrowserError as error:
                if "navigat" not in error.message:
                    raise
        raise AssertionError("The page never stops loading")


class Trial:
    def __init__(self, phone, button):
        self.phone, self.page, self.proxy, self.button = phone, phone.page, phone.proxy, button
        self.commands = 1

    def run(self, fault):
        try:
            self.phone.pick_up(self.button)
            fault(self)
        finally:
            self.phone.put_down()
        assert self.phone.errors == []
        self.check_what_was_sent()
        self.check_database(self.phone.tables)

    @property
    def last_landed(self):
        return [write for write in self.proxy.writes if write.tables][-1]

    def check_database(self, tables):
        """It is as the command left it when it first landed."""
        counts_only = self.button.route in SHOWN_ONCE
        changed = changed_tables(self.last_landed.tables, tables, counts_only=counts_only)
        assert not changed, f"These changed again: {changed}"

    def check_what_was_sent(self):
        writes, first = self.proxy.writes, self.first
        commands = {write.id: write for write in reversed(writes) if write.status}
        statuses = [write.status for write in writes]
        assert len({write.id for write in writes}) == self.commands, f"It sent {statuses}"
        assert len(commands) == self.commands, f"It never landed: {statuses}"
        sent = {(write.address, write.body) for write in writes}
        assert len(sent) == self.commands, "A retry sent something else"
        assert urlsplit(first.address).path == self.button.request["path"]
        assert commands[first.id].status < 400, f"It was refused: {statuses}"
        if b"Content-Disposition" not in first.body:
            values = parse_qsl(first.body.decode(), keep_blank_values=True)
            sent, meant = without_tokens(values), without_tokens(self.meant["values"])
            assert sent == meant, f"It sent other values: {set(sent) ^ set(meant)}"
        if self.meant["scripted"] and self.commands == 1:
            assert max(filter(None, statuses)) < 400, f"The retry was refused: {statuses}"

    def tap(self, fault, *, again_after=None):
        self.page.evaluate("request => tapping.prepare(request)", self.button.request)
        self.proxy.arm(fault)
        self.meant = self.page.evaluate("address => tapping.tap(address)", again_after)
        if not self.meant["scripted"]:
            with suppress(BrowserError):
                self.page.evaluate("void tapping.later(tapping.sendPlainForm)")
        self.proxy.until(lambda: self.proxy.writes, "Nothing was sent")
        self.first = self.proxy.writes[0]
        self.proxy.until(lambda: fault == "lose request" or self.first.status, "It never landed")

    def try_again(self, fault):
        """Unless the write has taken its page away by a live update, and the next has sent it."""
        self.proxy.fault, sent = fault, len(self.proxy.writes)
        if not self.meant["scripted"]:
            assert self.phone.at_rest("location.protocol") == "chrome-error:"
            with suppress(BrowserError) if fault else nullcontext():
                self.page.reload()
        elif not self.phone.at_rest("tapping.tryAgain()"):
            is_moved = self.phone.at_rest("!tapping.request")
            assert is_moved or not self.proxy.writes[-1].fault, "“Not saved” has vanished"
            return
        self.proxy.until(lambda: self.proxy.writes[sent:], "Nothing was sent again")
        self.proxy.until(lambda: self.proxy.writes[-1].status, "The retry never landed")

    def finish(self):
        assert not self.phone.at_rest("tapping.isWaiting()"), "It is still waiting to be sent"

    def losses(self):
        """The request is lost, then its answer, then there is a live refresh before the retry."""
        self.tap("lose request")
        self.try_again("lose answer")
        self.try_again("lose answer")
        self.check_database(read_tables())
        somebody_else_acts(*self.button.bystander)
        self.last_landed.tables = read_tables()
        if self.meant["scripted"]:
            self.phone.at_rest("refresh()")  # as a live update does, but on any page
        self.try_again(None)
        self.finish()

    def second_tap_and_back(self):
        self.tap("hold answer", again_after=LANDED)
        if self.meant["scripted"]:
            with suppress(BrowserError):  # the write may take the page away, by a live update
                self.page.evaluate("tapping.secondTap")
        else:
            self.proxy.until(lambda: len(self.proxy.writes) > 1, "No second tap was sent")
        self.proxy.released.set()
        self.commands += self.meant["repeats"]
        self.finish()
        self.go_back()

    def go_back(self):
        if self.phone.at_rest("navigation.currentEntry.key") == self.meant["visit"]:
            self.page.goto(self.proxy.url + BLANK)
        self.page.go_back()
        shown = self.phone.at_rest("tapping.text()").split()
        self.page.goto(self.page.url.partition("#")[0])
        current = self.phone.at_rest("tapping.text()").split()
        odd = (
            [word for word in ndiff(shown, current) if word[0] in "+-"] if shown != current else []
        )
        assert not odd, f"Back shows an old page: {odd}"


FAULTS = (Trial.losses, Trial.second_tap_and_back)


def somebody_else_acts(seat_id, character_id):
    """Unless the tap has just taken their seat, their character or the campaign away."""
    with suppress(Member.DoesNotExist, Character.DoesNotExist, PermissionDenied, Http404):
        story = story_of(Character.objects.get(id=character_id))
        member = Member.objects.select_related("campaign").get(id=seat_id)
        if not member.campaign.archived:
            typed = story | {"biography": "Meanwhile."}
            update_story(member, character_id, typed, version_of(story))


def without_tokens(values):
    return [(name, value.replace("\r", "")) for name, value in values if name not in TOKENS]
