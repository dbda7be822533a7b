"""Checks that hold for every screen."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.browser.conftest import DESKTOP, PHONE

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


def settled(page):
    """Wait until no request is in flight and nothing typed is waiting to be sent."""
    page.locator(".htmx-request, form[data-saves][data-unsaved]").first.wait_for(state="detached")


def look_over(page, name):
    """No sideways scroll and no axe violation, on a dark phone and a light desktop.

    With SCREENSHOTS set to a folder, it saves both pictures there.
    """
    viewport = page.viewport_size
    for label, size, scheme in (("phone", PHONE, "dark"), ("desktop", DESKTOP, "light")):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("SCREENSHOTS"):
            page.evaluate("scrollTo(0, 0)")
            page.screenshot(path=Path(folder, f"{name}-{label}.png"), full_page=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], name
        results = Axe().run(page, options=WCAG)
        assert results.violations_count == 0, f"{name}, {label}: {results.generate_report()}"
    page.set_viewport_size(viewport)
