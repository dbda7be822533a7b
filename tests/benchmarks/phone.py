"""How the app feels on a phone: a real browser, behind a loopback relay that adds a round trip."""

from random import random
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks import targets
from tests.benchmarks.targets import judged
from tests.browser.chromium import launch
from tests.browser.link import link_to

ROUND_TRIP_MS, ROUNDS, ROLLS_TIMED = 150, 5, 25  # a roll is timed only to the nearest frame
FRAME_MS = 1000 / 60
FIRST_PAINT = """() => new Promise((done) => new PerformanceObserver((seen) => {
  const paint = seen.getEntriesByName("first-contentful-paint")[0];
  if (paint) done(paint.startTime);
}).observe({ type: "paint", buffered: true }))"""
FILES = """() => performance.getEntriesByType("resource")
  .filter(({ name }) => /\\/static\\/.*\\.(css|js)$/.test(name))
  .map((each) => each.encodedBodySize)"""
KEPT = "(tabs) => navigator.serviceWorker.controller && tabs.every((each) => copies.has(each))"
FILES_KEPT = "async () => (await (await caches.open('files')).keys()).length"
# From a tap to the first frame that has each selector's element: milliseconds, and frames.
UNTIL = """([control, ...selectors]) => new Promise((done, fail) => {
  setTimeout(fail, 20_000, `No ${selectors} after a tap on ${control}`);
  const start = performance.now(), seen = {};
  const look = (frames) => requestAnimationFrame(() => {
    for (const each of selectors) {
      if (document.querySelector(each)) seen[each] ??= [performance.now() - start, frames];
    }
    if (selectors.every((each) => seen[each])) done(selectors.map((each) => seen[each]));
    else look(frames + 1);
  });
  document.querySelector(control).click();
  look(1);
})"""
QUIET = "() => !document.querySelector('.htmx-request, [data-stale]')"
ROLLS = {
    "fenaria": ('[form="roll"][value="body"]', "#roll .big"),
    "imperial": ('[form="attempt"][value="athletics"]', "#attempt-go"),
}


def new_phone(browser, link, world):
    context = browser.new_context(viewport={"width": 360, "height": 740}, base_url=link.url)
    cookies = world.player.client.cookies.items()
    context.add_cookies([{"name": k, "value": v.value, "url": link.url} for k, v in cookies])
    page = context.new_page()
    page.goto("data:text/html,")  # so that starting its process is not timed
    return page


def first_paint(browser, link, world):
    page = new_phone(browser, link, world)
    page.goto(world.pages["sheet"])
    found = page.evaluate(FIRST_PAINT), page.evaluate(FILES)
    page.context.close()
    return found


def switch(page, address):
    tab = f'nav.tabs a[href="{address}"]'
    ((taken, _),) = page.evaluate(UNTIL, [tab, f"{tab}[aria-current]"])
    page.wait_for_function(QUIET)
    return taken


def wait_for_files(page):
    """After a first visit, the service worker fetches the emblems one by one."""
    count = None
    while count != (count := page.evaluate(FILES_KEPT)):
        page.wait_for_timeout(4 * ROUND_TRIP_MS)


def roll(page, world):
    opener, button = ROLLS[world.system]
    page.evaluate(UNTIL, [opener, button])
    page.wait_for_function(QUIET)
    page.wait_for_timeout(random() * FRAME_MS)  # or each tap would come just after a frame
    (_, frames), (taken, _) = page.evaluate(UNTIL, [button, ".tumbling", "#result"])
    page.locator("#result .big").click()
    page.wait_for_function(QUIET)
    return taken, frames


def round_trips(times, target):
    return f"{judged(median(times) / ROUND_TRIP_MS, target, 2)} round trips"


def time_a_phone(port, world):
    tabs = [world.url(each) for each in ("party", "table", "library", "my_sheet")]
    with sync_playwright() as playwright, link_to(port, ROUND_TRIP_MS / 1000) as link:
        browser = launch(playwright)
        paints, files = zip(
            *(first_paint(browser, link, world) for _ in range(ROUNDS)), strict=True
        )
        page = new_phone(browser, link, world)
        page.goto(world.pages["sheet"])
        page.wait_for_function(KEPT, arg=tabs, polling=100)
        switches = [switch(page, tab) for _ in range(ROUNDS) for tab in tabs]
        wait_for_files(page)
        results, frames = zip(*(roll(page, world) for _ in range(ROLLS_TIMED)), strict=True)
        link.cut()
        page.reload()
        page.wait_for_selector("#sheet, #no-copy")
        offline = "The sheet" if page.locator("#sheet").count() else "MISSES the sheet"
    count = judged(len(files[-1]), targets.FILES, 0)
    weight = judged(sum(files[-1]) / 1000, targets.FILES_KB)
    return {
        "First paint of a sheet, empty cache": round_trips(paints, targets.FIRST_PAINT),
        "Its scripts and styles, gzipped": f"{count} files, {weight} kB",
        "Switching between main tabs": round_trips(switches, targets.SWITCH),
        "A roll's result": round_trips(results, targets.ROLL),
        "Frames until its dice move": judged(max(frames), 1, 0),
        "Reloading with no signal": offline,
    }
