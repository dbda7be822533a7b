"""One person's browser, driven by what they can see and counted as they would count it."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.looking import settled

ATTRIBUTES = ("fight", "body", "ego", "luck")
MARK_LOADED = "document.documentElement.toggleAttribute('data-loaded', true)"


class Screen:
    """A method's `at` is a selector that narrows where on the page it looks."""

    def __init__(self, name, page):
        self.name, self.page = name, page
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

    def _named(self, role, name, at):
        return self.page.locator(at).get_by_role(role, name=name, exact=True)

    def field(self, label, at="body"):
        return self.loaded.locator(at).get_by_label(label, exact=True)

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

    def unfold(self, summary, at="body"):
        self.tap(self.page.locator(at).locator("summary", has_text=summary))

    def choose(self, name, at="body"):
        self.tap(self._named("radio", starting(name), at))

    def tick(self, name, at="body"):
        self.tap(self._named("checkbox", starting(name), at))

    def select(self, label, option, at="body"):
        self.field(label, at).select_option(label=option)
        self.taps += 2

    def type(self, label, text, at="body"):
        field = self.field(label, at)
        if self.counting:
            self.taps += field.evaluate("field => field !== document.activeElement")
        field.fill(str(text))

    def sees(self, *texts, at="main"):
        for text in texts:
            expect(self.page.locator(at)).to_contain_text(text)

    def no_longer_sees(self, text, at="main"):
        expect(self.page.locator(at)).not_to_contain_text(text)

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
