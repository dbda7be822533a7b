"""Browser contexts that serve one test after another.

A new context starts a process, and fetches and compiles every script, style and font. One that is
kept has all those at hand, and is rid of everything else between tests.
"""

from urllib.parse import urlsplit

SAVE_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
# `page.clock` changes the whole context, for good.
CLOCK_IS_REAL = "setTimeout.toString().includes('[native code]')"


def new_context(browser, site, *, installs=False, **options):
    options.setdefault("reduced_motion", "reduce")
    workers = "allow" if installs else "block"
    context = browser.new_context(base_url=site, service_workers=workers, **options)
    if not installs:
        context.add_init_script(SAVE_DATA)
    context.set_default_timeout(15_000)
    return context


class KeptContext:
    def __init__(self, browser, site, viewport):
        self.context, self.viewport = new_context(browser, site, viewport=viewport), viewport
        self.keeper = self.context.new_page()  # a process ends with its last page
        self.keeper.goto("/healthz")
        self.devtools = self.context.new_cdp_session(self.keeper)
        self.origins = set()
        self.context.on("page", lambda page: page.on("framenavigated", self.note_origin))

    def note_origin(self, frame):
        address = urlsplit(frame.url)
        if address.scheme == "http":
            self.origins.add(f"http://{address.netloc}")

    def close_pages(self):
        for page in self.context.pages:
            if page != self.keeper:
                page.close()

    def forget(self):
        self.context.unroute_all(behavior="ignoreErrors")
        self.context.set_offline(False)
        self.context.clear_cookies()
        while self.origins:
            everything = {"origin": self.origins.pop(), "storageTypes": "all"}
            self.devtools.send("Storage.clearDataForOrigin", everything)


class Contexts:
    def __init__(self, browser, site):
        self.browser, self.site = browser, site
        self.idle, self.lent, self.own = [], [], []

    def take(self, viewport, **options):
        """Any other option gets a new context, which is not kept."""
        if options:
            self.own.append(new_context(self.browser, self.site, viewport=viewport, **options))
            return self.own[-1]
        if kept := next((each for each in self.idle if each.viewport == viewport), None):
            self.idle.remove(kept)
            kept.forget()  # only now, since a page stores things as it closes
        else:
            kept = KeptContext(self.browser, self.site, viewport)
        self.lent.append(kept)
        return kept.context

    def give_back(self):
        while self.own:
            self.own.pop().close()
        while self.lent:
            kept = self.lent.pop()
            kept.close_pages()
            if kept.keeper.evaluate(CLOCK_IS_REAL):
                self.idle.insert(0, kept)
            else:
                kept.context.close()
