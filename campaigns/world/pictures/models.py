from decimal import Decimal
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.core.faces import Face
from campaigns.journal.audiences import EVERYONE, Audience, only
from campaigns.models import Campaign, Member
from campaigns.rows import Row, new_id
from campaigns.world.models import Page, page_open_to
from rules.messages import Message, Text

MOST_PICTURES = 2000
LONGEST_TITLE = 120
LONGEST_DESCRIPTION = 300
MOST_PINS = 300  # on one map
LONGEST_LABEL = 80
STEPS = 10_000  # a pin's place, from one edge of its map to the other
UNTITLED = Message("A picture")


def picture_address(campaign_id: str, picture_id: str, size: str = "medium") -> str:
    """The address of an image, which gives away no title. `size` is small, medium or full."""
    return reverse("picture_file", args=[campaign_id, picture_id, size])


class PictureFile(models.Model):
    """Not a `Row`, so that the journal holds no copy. It outlives its picture, for Undo."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="picture_files")
    # WebP. The smallest comes first, since SQLite reads through the columns before the one wanted.
    small = models.BinaryField()
    medium = models.BinaryField()
    full = models.BinaryField()


class PictureQuerySet(models.QuerySet["Picture"]):
    def visible_to(self, member: Member) -> Self:
        """The pictures that the member may know by name.

        A page or the table may show them others.
        """
        pictures = self.filter(campaign=member.campaign_id)
        if member.is_referee:
            return pictures
        return pictures.filter(Q(hidden=False) | Q(author=member.id))


class Picture(Row):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    file = models.OneToOneField(PictureFile, models.CASCADE, related_name="picture")
    # The player who added it. A referee's has none, so that it stays theirs if their role changes.
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="pictures")
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    # For those who cannot see it. Whoever is shown the picture reads this, but not its title.
    description = models.CharField(max_length=LONGEST_DESCRIPTION, blank=True)
    hidden = models.BooleanField(default=True)
    is_map = models.BooleanField(default=False)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    created = models.DateTimeField(default=timezone.now)

    objects = PictureQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.campaign_id, self.id])

    def address(self, size: str = "medium") -> str:
        return picture_address(self.campaign_id, self.id, size)

    @property
    def name(self) -> Text:
        return self.title or UNTITLED

    @property
    def alt(self) -> Text:
        return self.description or UNTITLED

    @property
    def face(self) -> Face:
        return Face("treasure-map", shape="thing", portrait=self.address("small"))

    @property
    def details(self) -> dict[str, Any]:
        return {"title": self.title, "description": self.description, "is_map": self.is_map}

    @property
    def audience(self) -> Audience:
        return only(self.author_id) if self.hidden else EVERYONE

    def answers_to(self, member: Member) -> bool:
        return member.is_referee or (member.plays and self.author_id == member.id)


class PinQuerySet(models.QuerySet["Pin"]):
    def visible_to(self, member: Member) -> Self:
        """`Pin.audience`, as a query of the member's campaign."""
        pins = self.filter(campaign=member.campaign_id)
        if member.is_referee:
            return pins
        return pins.filter(
            Q(hidden=False) | Q(author=member.id),
            Q(picture__hidden=False) | Q(picture__author=member.id),
            Q(page=None) | page_open_to(member, "page__"),
            picture__is_map=True,
        )


class Pin(Row):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pins")
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="pins")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="pins")
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="pins")
    label = models.CharField(max_length=LONGEST_LABEL, blank=True)
    x = models.PositiveSmallIntegerField(default=STEPS // 2)
    y = models.PositiveSmallIntegerField(default=STEPS // 2)
    hidden = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    objects = PinQuerySet.as_manager()

    @property
    def name(self) -> str:
        return self.label or (self.page.title if self.page else "")

    @property
    def face(self) -> Face:
        if self.page is None:
            return Face("flying-flag", "amber")
        return self.page.face._replace(shape="friend")

    @property
    def across(self) -> Decimal:
        return Decimal(100 * self.x) / STEPS

    @property
    def down(self) -> Decimal:
        return Decimal(100 * self.y) / STEPS

    @property
    def position(self) -> Text:
        return Message("{x}% from the left, {y}% from the top", x=self.across, y=self.down)

    @property
    def place(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("x", "y", "page_id", "label", "hidden")}

    @property
    def audience(self) -> Audience:
        """Those who see all three of the pin, its map and its page."""
        needed = [self.picture.audience, self.page.audience if self.page else EVERYONE]
        needed += [only(self.author_id)] if self.hidden else []
        needed += [] if self.picture.is_map else [only()]
        secrets = [each.readers for each in needed if each.secret]
        return only(*frozenset.intersection(*secrets)) if secrets else EVERYONE

    def answers_to(self, member: Member) -> bool:
        return member.is_referee or (member.plays and self.author_id == member.id)
