"""Checks that hold for every screen."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.browser.conftest import DESKTOP, PHONE

SIZES = {"phone": PHONE, "desktop": DESKTOP}
USUAL_LOOKS = (("desktop", "light"), ("phone", "dark"))
THOROUGH = bool(os.environ.get("EVERY_LOOK"))
AXE = Axe().axe_script
LOOKING = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
BUSY = ".htmx-request, form[data-saves][data-unsaved], [data-stale]:not([data-link-down])"
FAULTS = "async thorough => [...looking.sidewaysScroll(), ...await looking.violations(thorough)]"
GLARING = "async () => [...looking.sidewaysScroll(), ...await looking.poorContrast()]"


def settled(page):
    """Wait until no request is in flight and nothing typed is waiting to be sent."""
    page.locator(BUSY).first.wait_for(state="detached")


def equip(page):
    if not page.evaluate("'looking' in window"):
        # Unlike `page.evaluate`, this lets Chromium use what it compiled for an earlier page.
        devtools = page.context.new_cdp_session(page)
        devtools.send("Runtime.evaluate", {"expression": AXE})
        devtools.detach()
        page.evaluate(LOOKING)


def resize(page, viewport):
    if page.viewport_size != viewport:
        page.set_viewport_size(viewport)


def faults_of(page, name, size, scheme):
    """Sideways scroll and axe violations. A picture goes to the folder SCREENSHOTS, if set."""
    resize(page, SIZES[size])
    page.emulate_media(color_scheme=scheme)
    if folder := os.environ.get("SCREENSHOTS"):
        page.evaluate("scrollTo(0, 0)")
        page.screenshot(path=Path(folder, f"{name}-{size}-{scheme}.png"), full_page=True)
    return [f"{name}, {size}, {scheme}: {fault}" for fault in page.evaluate(FAULTS, THOROUGH)]


def glance(page, name, size, scheme):
    """Sideways scroll and poor contrast, which are what a second look at a screen may find."""
    resize(page, SIZES[size])
    page.emulate_media(color_scheme=scheme)
    return [f"{name}, {size}, {scheme}: {fault}" for fault in page.evaluate(GLARING)]


def look_over(page, name):
    """At the size that it is used at, and then at a glance on a phone, in the other colours."""
    viewport = page.viewport_size
    equip(page)
    if THOROUGH or os.environ.get("SCREENSHOTS"):
        faults = [fault for look in USUAL_LOOKS for fault in faults_of(page, name, *look)]
    else:
        size = "phone" if viewport["width"] <= PHONE["width"] else "desktop"
        faults = faults_of(page, name, size, "light") + glance(page, name, "phone", "dark")
    assert not faults, faults
    resize(page, viewport)
