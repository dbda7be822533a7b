from decimal import Decimal
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.core.faces import Face, colour_for, emblem_for
from campaigns.journal.audiences import EVERYONE, REFEREES, Audience, only, read_by
from campaigns.models import Campaign, Member
from campaigns.rows import Row, new_id

MOST_PAGES = 5000
LONGEST_TITLE = 120
LONGEST_TEXT = 100_000
MOST_TAGS = 30  # and as many aliases
LONGEST_TAG = 60
MOST_SECRETS = 100  # on one page
LONGEST_SECRET = 20_000
MOST_STEPS = 50
LONGEST_STEP = 500
MOST_REVISIONS = 50  # of one page; older ones give way
MOST_DRAFTS = 50  # of one member


class Kind(models.TextChoices):
    PERSON = "person", _("Person")
    PLACE = "place", _("Place")
    FACTION = "faction", _("Faction")
    QUEST = "quest", _("Quest")
    NOTE = "note", _("Note")
    HANDOUT = "handout", _("Handout")


class QuestState(models.TextChoices):
    OPEN = "open", _("Under way")
    DONE = "done", _("Completed")
    FAILED = "failed", _("Failed")


KIND_EMBLEMS = {
    "person": "hooded-figure",
    "place": "castle",
    "faction": "crown",
    "quest": "compass",
    "note": "quill-ink",
    "handout": "scroll-unfurled",
}


def told_to(member: Member, through: str = "") -> Q:
    """A filter for the rows that are revealed to everyone, or to this member."""
    return Q(**{f"{through}hidden": False}) | read_by(member.id, through)


def page_open_to(member: Member, through: str = "") -> Q:
    """The pages that a member may see, or with `through="page__"` the rows that belong to them."""
    here = Q(**{f"{through}campaign": member.campaign_id})
    if member.is_referee:
        return here
    return here & (told_to(member, through) | Q(**{f"{through}author": member.id}))


class WorldRow(Row):
    class Meta:
        abstract = True

    @classmethod
    def changed_in(cls, campaign: Campaign) -> None:
        campaign.restamp_world()


class Revealable(WorldRow):
    hidden = models.BooleanField(default=True)
    readers = models.JSONField(default=list)  # the ids of the members who know it while hidden

    class Meta:
        abstract = True

    @property
    def audience(self) -> Audience:
        return only(*self.readers) if self.hidden else EVERYONE


class PageQuerySet(models.QuerySet["Page"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(page_open_to(member))


class Page(Revealable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages")
    # The player who wrote it. A referee's has none, so a change of role takes no secret along.
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="pages")
    party_edits = models.BooleanField(default=False)  # every player who sees it may write in it
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.NOTE)
    title = models.CharField(max_length=LONGEST_TITLE)
    aliases = models.JSONField(default=list)  # other names that mention it
    tags = models.JSONField(default=list)
    # Each page has its own audience: a parent may be hidden from those who see its child.
    parent = models.ForeignKey("self", models.SET_NULL, null=True, related_name="children")
    emblem = models.CharField(max_length=40, blank=True)
    picture = models.ForeignKey(
        "pictures.Picture", models.SET_NULL, null=True, related_name="pages"
    )
    beast_id = models.CharField(max_length=16, blank=True)  # a deleted beast is passed over
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)  # by an edit, and never by a secret

    state = models.CharField(max_length=10, choices=QuestState, default=QuestState.OPEN)
    reward_xp = models.PositiveIntegerField(default=0)  # for each character
    reward_money = models.DecimalField(max_digits=14, decimal_places=2, default=Decimal(0))
    reward_items = models.JSONField(default=list)  # each has a quantity, and an entry or a name
    reward_shown = models.BooleanField(default=False)
    paid = models.BooleanField(default=False)

    text = models.TextField(blank=True)  # last, since SQLite reads through earlier columns

    objects = PageQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["campaign", "kind", "state"])]

    def get_absolute_url(self) -> str:
        return reverse("page", args=[self.campaign_id, self.id])

    @property
    def audience(self) -> Audience:
        return only(self.author_id, *self.readers) if self.hidden else EVERYONE

    @property
    def face(self) -> Face:
        emblem = emblem_for(self.emblem, self.title, KIND_EMBLEMS[self.kind])
        picture = [self.campaign_id, self.picture_id, "small"]
        portrait = reverse("picture_file", args=picture) if self.picture_id else ""
        colour = colour_for(self.title)  # an id is new on each server
        return Face(emblem, colour, "friend" if self.kind == Kind.PERSON else "thing", portrait)

    @property
    def is_quest(self) -> bool:
        return self.kind == Kind.QUEST

    def answers_to(self, member: Member) -> bool:
        """Whether the member decides who reads it, and may delete it."""
        return member.is_referee or (member.plays and self.author_id == member.id)

    def editable_by(self, member: Member) -> bool:
        opened = self.party_edits and member.plays and self.audience.visible_to(member)
        return opened or self.answers_to(member)

    def shows_reward_to(self, member: Member) -> bool:
        return member.is_referee or self.reward_shown or self.paid


class SecretQuerySet(models.QuerySet["Secret"]):
    def known_to(self, member: Member) -> Self:
        """The secrets that the member knows, even on pages that are hidden from them.

        Such a page must not be named.
        """
        secrets = self.filter(page__campaign=member.campaign_id)
        return secrets if member.is_referee else secrets.filter(told_to(member))

    def visible_to(self, member: Member) -> Self:
        return self.known_to(member).filter(page_open_to(member, "page__"))


class Secret(Revealable):
    """A passage that is stored apart from its page's text, so no editor of that can touch it."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="secrets")
    created = models.DateTimeField(default=timezone.now)
    text = models.TextField()

    objects = SecretQuerySet.as_manager()

    class Meta:
        ordering = ["created", "id"]

    @classmethod
    def changed_in(cls, campaign: Campaign) -> None:
        """A seat's notice of a secret goes when that is hidden or deleted, by Undo too."""
        super().changed_in(campaign)
        told = list(campaign.members.exclude(unread_secret=""))
        secrets = cls.objects.defer("text").in_bulk({seat.unread_secret for seat in told})
        audiences = {id: secret.audience for id, secret in secrets.items()}
        stale = [s.id for s in told if not audiences.get(s.unread_secret, REFEREES).visible_to(s)]
        campaign.members.filter(id__in=stale).update(unread_secret="")


class RevisionQuerySet(models.QuerySet["Revision"]):
    def visible_to(self, member: Member) -> Self:
        revisions = self.filter(page_open_to(member, "page__"))
        return revisions if member.is_referee else revisions.filter(told_to(member))


class Revision(Revealable):
    """A page as it read until somebody edited it, for those who could read it then."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="revisions")
    title = models.CharField(max_length=LONGEST_TITLE)
    replaced = models.DateTimeField(default=timezone.now)
    replaced_by = models.CharField(max_length=80)
    text = models.TextField(blank=True)

    objects = RevisionQuerySet.as_manager()
    edited = False

    class Meta:
        ordering = ["-replaced", "id"]

    @classmethod
    def changed_in(cls, campaign: Campaign) -> None:
        """Nothing that is kept by `world_stamp` comes from a revision."""


class StepQuerySet(models.QuerySet["Step"]):
    def visible_to(self, member: Member) -> Self:
        steps = self.filter(page_open_to(member, "page__"))
        return steps if member.is_referee else steps.filter(hidden=False)


class Step(WorldRow):
    page = models.ForeignKey(Page, models.CASCADE, related_name="steps")
    text = models.CharField(max_length=LONGEST_STEP)
    done = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    objects = StepQuerySet.as_manager()

    class Meta:
        ordering = ["created", "id"]


class Draft(models.Model):
    """What one member has typed and put aside. Not a `Row`: nobody else may know of it."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="page_drafts")
    page_id = models.CharField(max_length=16, blank=True)  # no foreign key: it outlives the page
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    saved = models.DateTimeField(auto_now=True)
    values = models.JSONField(default=dict)  # the editor's fields, as they were typed

    class Meta:
        ordering = ["-saved"]
