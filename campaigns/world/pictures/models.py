from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.journal.audiences import EVERYONE, Audience, only
from campaigns.models import Campaign, Member
from campaigns.rows import Row, new_id
from rules.messages import Message, Text

MOST_PICTURES = 2000
LONGEST_TITLE = 120
LONGEST_DESCRIPTION = 300
UNTITLED = Message("A picture")


def picture_address(campaign_id: str, picture_id: str, size: str = "medium") -> str:
    """It holds no name. Sizes are "small", "medium" and "full"."""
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
        """Those that the member may know by name. A page or the table may show them others."""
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
    def audience(self) -> Audience:
        return only(self.author_id) if self.hidden else EVERYONE

    def answers_to(self, member: Member) -> bool:
        return member.is_referee or (member.plays and self.author_id == member.id)
