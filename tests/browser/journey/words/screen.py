"""One person's browser, driven by what they can see and counted as they would count it."""

import re
from contextlib import contextmanager

from django.utils import translation
from playwright.sync_api import expect

from campaigns.core.wording import render_message
from rules.messages import Message
from tests.browser.looking import settled

ATTRIBUTES = ("fight", "body", "ego", "luck")
MARK_LOADED = "document.documentElement.toggleAttribute('data-loaded', true)"


class Screen:
    """A method's `at` is a selector that narrows where on the page it looks.

    Wording is given in English, and looked for in the person's language.
    """

    def __init__(self, name, page, language="en"):
        self.name, self.page, self.language = name, page, language
        self.taps = self.loads = 0
        self.counting = False
        # A control is used only once its page's scripts are running.
        page.add_init_script(f"addEventListener('load', () => {MARK_LOADED})")
        page.evaluate(MARK_LOADED)
        self.loaded = page.locator("html[data-loaded]")
        page.on("load", self._count_load)
        page.on("dialog", lambda question: question.accept())

    def _count_load(self, _page):
        self.loads += 1

    @contextmanager
    def needs_at_most(self, *, taps, loads):
        self.page.wait_for_load_state()
        self.taps, self.loads, self.counting = 0, 0, True
        yield
        self.counting = False
        self.page.wait_for_load_state()
        assert self.taps <= taps, f"{self.taps} taps"
        assert self.loads <= loads, f"{self.loads} loads"

    def worded(self, text):
        """A tuple is a button's words and then what it is about. A pattern stays as it is."""
        if isinstance(text, tuple):
            return " ".join(map(self.worded, text))
        if isinstance(text, re.Pattern):
            return text
        with translation.override(self.language):
            return render_message(Message(text) if isinstance(text, str) else text)

    def _named(self, role, name, at):
        return self.page.locator(at).get_by_role(role, name=self.worded(name), exact=True)

    def field(self, label, at="body"):
        return self.loaded.locator(at).get_by_label(self.worded(label), exact=True)

    def tap(self, control):
        self.loaded.locator(control).click()
        self.taps += 1

    def press(self, name, at="body"):
        self.tap(self._named("button", name, at))
        settled(self.page)

    def double_tap(self, name):
        self.loaded.locator(self._named("button", name, "body")).dblclick()
        settled(self.page)

    def follow(self, name, at="body"):
        with self.page.expect_navigation():
            self.tap(self._named("link", name, at))
        settled(self.page)  # a tab shows its copy first

    def go_to(self, tab):
        if tab == "Settings" and self.page.viewport_size["width"] <= 768:
            self.go_to("Home")  # a phone's tabs have no room for it
            return self.follow(tab, ".cover-links")
        return self.follow(tab, "nav.tabs")

    def visit(self, name):
        """Open a character's sheet from the party page."""
        self.go_to("Home")
        self.follow(starting(name), "#party")

    def open(self, title, at="main"):
        """Follow a card or a row of a list, by its first words."""
        self.follow(starting(self.worded(title)), at)

    def unfold(self, summary, at="body"):
        self.tap(self.page.locator(at).locator("summary", has_text=self.worded(summary)))

    def choose(self, name, at="body"):
        self.tap(self._named("radio", starting(self.worded(name)), at))

    def tick(self, name, at="body"):
        self.tap(self._named("checkbox", starting(self.worded(name)), at))

    def select(self, label, option, at="body"):
        self.field(label, at).select_option(label=self.worded(option))
        self.taps += 2

    def type(self, label, text, at="body"):
        field = self.field(label, at)
        if self.counting:
            self.taps += field.evaluate("field => field !== document.activeElement")
        field.fill(str(text))

    def sees(self, *texts, at="main"):
        for text in texts:
            expect(self.page.locator(at)).to_contain_text(self.worded(text))

    def no_longer_sees(self, text, at="main"):
        expect(self.page.locator(at)).not_to_contain_text(self.worded(text))

    def is_never_sent(self, text):
        assert text not in self.page.content()

    def reads(self, spread="", at="main", **values):
        """`reads("4/3/2/2", attack=20)`: Fight/Body/Ego/Luck, and other values by their keys."""
        if spread:
            values |= dict(zip(ATTRIBUTES, spread.split("/"), strict=True))
        for key, value in values.items():
            expect(self.page.locator(at).locator(f'[data-value="{key}"]')).to_have_text(str(value))


def starting(name):
    """A label's first words, whatever odds or reasons follow them."""
    return re.compile(rf"^{re.escape(name)}(\s|$)")


def holding(selector, text):
    return f'{selector}:has-text("{text}")'
