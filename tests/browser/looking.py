"""Checks that hold for every screen."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.browser.conftest import DESKTOP, PHONE

SIZES = {"phone": PHONE, "desktop": DESKTOP}
USUAL_LOOKS = (("phone", "dark"), ("desktop", "light"))
WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
    "preload": False,  # it would fetch every stylesheet again, to look for sounds
}
AXE = Axe()
# Only the violations are sent back: the passes are many, and slow to carry.
VIOLATIONS = """async options => (await axe.run(options)).violations.flatMap(
    rule => rule.nodes.map(node => `${rule.id} in ${node.html}: ${node.failureSummary}`))"""


def settled(page):
    """Wait until no request is in flight and nothing typed is waiting to be sent."""
    page.locator(".htmx-request, form[data-saves][data-unsaved]").first.wait_for(state="detached")


def look_over(page, name, looks=USUAL_LOOKS):
    """No sideways scroll and no axe violation, at each size and colour scheme in `looks`.

    With SCREENSHOTS set to a folder, it saves a picture of each look there.
    """
    viewport = page.viewport_size
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.axe_script)
    for size, scheme in looks:
        page.set_viewport_size(SIZES[size])
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("SCREENSHOTS"):
            page.evaluate("scrollTo(0, 0)")
            page.screenshot(path=Path(folder, f"{name}-{size}-{scheme}.png"), full_page=True)
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= SIZES[size]["width"], f"{name}, {size}: {width} px wide"
        violations = page.evaluate(VIOLATIONS, WCAG)
        assert not violations, f"{name}, {size}, {scheme}: {violations}"
    page.set_viewport_size(viewport)
