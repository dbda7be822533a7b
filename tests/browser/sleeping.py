"""A phone in a pocket."""

from contextlib import contextmanager

# A headless browser never hides a tab of its own accord.
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@contextmanager
def asleep(page):
    """The screen is off, and so is the network. On waking, the screen comes back first."""
    page.evaluate(SET_HIDDEN, True)
    page.context.set_offline(True)
    yield
    page.evaluate(SET_HIDDEN, False)
    page.context.set_offline(False)
