"""What many tests do on a page, and look for there."""

from playwright.sync_api import expect

READY = """async (addresses) => {
  await navigator.serviceWorker?.ready;
  for (const address of addresses) {
    while (!(await onShelf("readonly", (pages) => pages.get(shelfKey(address))))) {
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }
}"""


def tap(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).click()


def go_to(page, tab):
    page.locator("nav.tabs").get_by_role("link", name=tab).click()


def take_damage(page, amount):
    page.get_by_label("Amount").fill(str(amount))
    tap(page, "Hurt")


def heading(page):
    return expect(page.get_by_role("heading", level=1))


def strip(page):
    return expect(page.locator("#link-strip"))


def damage(table):
    return table.sheet(table.brisa).state.damage


def open_step(page, name):
    page.get_by_role("radio", name=name, exact=True).check()
