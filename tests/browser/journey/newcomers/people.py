"""Who plays, and on what. Nobody has an account."""

from contextlib import contextmanager, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from playwright.sync_api import Error

from tests.browser.conftest import DESKTOP, FULL_HD
from tests.browser.journey.words.screen import Screen
from tests.browser.link import link_to
from tests.browser.looking import settled
from tests.browser.proxy import proxy_to
from tests.proof.site import PATIENCE, eventually

ROUND_TRIP = 0.15


class Remote(Screen):
    """Somebody on a slow link that loses answers."""

    proxy = None

    def press_and_lose_the_answer(self, name, at="body"):
        """The server does what was asked, and is then asked again."""
        settled(self.page)
        self.proxy.arm("lose answer")
        self.tap(self._named("button", name, at))
        eventually(self._has_tried_again)
        lost, repeated, *_ = self.proxy.writes
        assert lost.status < 400
        assert repeated.id == lost.id
        self.no_longer_sees("Not saved. Check your connection.", at="#notices")
        settled(self.page)

    def _has_tried_again(self):
        """The page also tries by itself, and may have moved on by the time of the tap."""
        with suppress(Error):
            self._named("button", "Try again", "#notices").evaluate_all("all => all[0]?.click()")
        return len(self.proxy.writes) > 1


@dataclass
class Group:
    """Marta is the referee. Ana has played before, Bento and Caio have not, and Duda is abroad."""

    marta: Screen
    ana: Screen
    bento: Screen
    caio: Screen
    duda: Remote
    tv: Screen
    far_away: str  # the site's address, by way of Duda's link

    @property
    def players(self):
        return self.ana, self.bento, self.caio, self.duda


def device(open_page, name, language, address="about:blank", kind=Screen, **options):
    usual = {"locale": language, "timezone_id": "America/Sao_Paulo"}
    return kind(name, open_page(address=address, **usual | options), language)


@contextmanager
def gathered(open_page, site, language):
    with proxy_to(site) as proxy, link_to(urlsplit(proxy.url).port, ROUND_TRIP) as link:
        duda = device(open_page, "Duda", language, kind=Remote, timezone_id="Asia/Tokyo")
        duda.proxy = proxy
        marta = device(open_page, "Marta", language, viewport=DESKTOP)
        marta.page.set_default_timeout(PATIENCE * 1000)  # she waits while each template compiles
        yield Group(
            marta,
            device(open_page, "Ana", language),
            device(open_page, "Bento", language),
            device(open_page, "Caio", language, color_scheme="dark"),
            duda,
            device(open_page, "TV", language, viewport=FULL_HD),
            link.url,
        )
