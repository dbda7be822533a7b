"""What is on the table, for templates. While there is nothing, it costs no query."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.http import HttpRequest
from django.urls import reverse
from markupsafe import Markup

from campaigns.core.faces import Face
from campaigns.models import Campaign, Member
from campaigns.world.mentions.reading import Reader, Viewer
from campaigns.world.mentions.syntax import STORED, shortened
from campaigns.world.models import Page
from campaigns.world.pictures.models import UNTITLED, Picture, Pin
from campaigns.world.pictures.selectors import pins_of
from rules.messages import Text

PUT_AWAY = "put_away"  # a cookie: the stamp of the last showing that this browser closed
LONGEST_SHOWN = 5000  # of a page's text; the rest is on the page


@dataclass(frozen=True)
class Shown:
    """A page that everyone may read, or a picture. A hidden picture goes without its title."""

    member: Member
    reader: Viewer
    page: Page | None
    picture: Picture | None

    @property
    def stamp(self) -> str:
        return stamp_of(self.member.campaign)

    @property
    def known_picture(self) -> Picture | None:
        known = self.picture and self.picture.audience.visible_to(self.member)
        return self.picture if known else None

    @property
    def name(self) -> str:
        named = self.page or self.known_picture
        return named.title if named else ""

    @property
    def title(self) -> Text:
        return self.name or UNTITLED

    @property
    def face(self) -> Face:
        pictured = self.page or self.picture
        assert pictured is not None
        return pictured.face

    @property
    def address(self) -> str:
        home = self.page or self.known_picture
        return home.get_absolute_url() if home else reverse("shown", args=[self.member.campaign_id])

    @cached_property
    def text(self) -> Markup:
        text = shortened(self.page.text, LONGEST_SHOWN) if self.page else ""
        return Reader(self.reader, [text], in_page=True).prose(text)

    @cached_property
    def pins(self) -> list[Pin]:
        return pins_of(self.member, self.picture) if self.picture else []


def stamp_of(campaign: Campaign) -> str:
    """Differs each time that something is shown, even the same thing again."""
    return str(round(campaign.shown_at.timestamp() * 1000)) if campaign.shown_at else "0"


def shown_to(member: Member) -> Shown | None:
    campaign = member.campaign
    if not campaign.is_showing:
        return None
    pages = campaign.pages.filter(id=campaign.shown, hidden=False).select_related("picture")
    page = pages.first()
    picture = page.picture if page else campaign.pictures.filter(id=campaign.shown).first()
    return Shown(member, member, page, picture) if page or picture else None


def shown_alert(request: HttpRequest, member: Member, loaded: Shown | None) -> Shown | None:
    is_put_away = request.COOKIES.get(PUT_AWAY) == stamp_of(member.campaign)
    return None if is_put_away else loaded or shown_to(member)


def shown_on_tv(seat: Member) -> Shown | None:
    """What the TV shows. It has no pictures within text, so takes the page's first."""
    shown = shown_to(seat)
    if shown is None:
        return None
    picture = shown.picture
    if shown.page and picture is None:
        within = (id for kind, id, _ in STORED.findall(shown.page.text) if kind == "picture")
        picture = seat.campaign.pictures.filter(id=next(within, "")).first()
    return replace(shown, reader=seat.campaign, picture=picture)
