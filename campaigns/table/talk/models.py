from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.journal.audiences import EVERYONE, Audience, only, read_by, whispered
from campaigns.models import Campaign, Member
from campaigns.rows import Row
from rules.messages import Message, Text

LONGEST_MESSAGE = 2000
MOST_LISTENERS = 50  # of one whisper


class Kind(models.TextChoices):
    SPEECH = "speech"
    ROLL = "roll"
    DRAW = "draw"


class Voice(models.TextChoices):
    SELF = "self"
    CHARACTER = "character"
    NARRATOR = "narrator"
    NPC = "npc"


class ChatMessageQuerySet(models.QuerySet["ChatMessage"]):
    def visible_to(self, member: Member) -> Self:
        """`Audience.visible_to`, as a query of the member's campaign."""
        secrets = Q(whisper=False) & (Q() if member.is_referee else read_by(member.id))
        whispers = Q(*map(read_by, member.eyes), whisper=True)
        return self.filter(Q(secret=False) | secrets | whispers, campaign=member.campaign_id)

    def public(self) -> Self:
        return self.filter(secret=False)

    def newest_first(self) -> Self:
        return self.order_by("-at", "-id")


class ChatMessage(Row):
    """Something said, rolled or drawn at the table.

    It is written beside the journal and not in it, so that referees cannot read a whisper there,
    and what is deleted is gone. Its id is random, so that no gap betrays a secret one.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="messages", db_index=False)
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="messages")
    author_name = models.CharField(max_length=80)
    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.SPEECH)
    text = models.TextField(blank=True)  # what was said, a roll's comment, or what was drawn
    revised = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)  # see `leaves_a_trace`

    voice = models.CharField(max_length=10, choices=Voice, default=Voice.SELF)
    speaker = models.CharField(max_length=100, blank=True)  # a character's or an NPC's name
    character_id = models.CharField(max_length=16, blank=True)  # for its face, while it exists
    emblem = models.CharField(max_length=64, blank=True)
    colour = models.CharField(max_length=16, blank=True)

    secret = models.BooleanField(default=False)
    whisper = models.BooleanField(default=False)  # so referees are not in its audience
    readers = models.JSONField(default=list)  # seats' ids

    amount = models.TextField(blank=True)  # what was rolled, as `rules.amounts` stores it
    dice = models.JSONField(default=list)  # [face, sides] of each
    total = models.BigIntegerField(null=True)
    table = models.CharField(max_length=80, blank=True)  # its name; none once a hidden one shows
    table_hidden = models.BooleanField(default=False)
    items = models.JSONField(default=list)  # [key, quantity] of each piece of gear drawn
    stashed = models.BooleanField(default=False)

    objects = ChatMessageQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["campaign", "-at", "-id"], name="messages_by_campaign")]

    def get_absolute_url(self) -> str:
        return reverse("message", args=[self.campaign_id, self.id])

    @property
    def title(self) -> Text:
        """The name of the speaker."""
        if self.voice == Voice.NARRATOR:
            return Message("The narrator")
        return self.speaker or self.author_name

    @property
    def audience(self) -> Audience:
        if self.whisper:
            return whispered(*self.readers)
        return only(*self.readers) if self.secret else EVERYONE

    def address_to(self, audience: Audience) -> None:
        self.secret, self.whisper = audience.secret, audience.whisper
        self.readers = sorted(audience.readers)

    def is_by(self, member: Member) -> bool:
        return member.plays and self.author_id == member.id

    def may_edit(self, member: Member) -> bool:
        """Its author may reword speech, and a roll's comment."""
        return self.is_by(member) and self.kind != Kind.DRAW and not self.withdrawn

    def may_delete(self, member: Member) -> bool:
        return member.is_referee or self.is_by(member)

    def leaves_a_trace(self, member: Member) -> bool:
        """Dice that a player deletes are only withdrawn, so that no bad roll can be hidden."""
        return not (member.is_referee or self.whisper or self.kind == Kind.SPEECH)

    def may_show(self, member: Member) -> bool:
        """Its author may show a private roll or draw to everyone, and a referee a secret one."""
        decides = self.is_by(member) or (member.is_referee and not self.whisper)
        return self.secret and self.kind != Kind.SPEECH and decides and not self.withdrawn

    def may_stash(self, member: Member) -> bool:
        has_stash = member.campaign.game.gear is not None
        is_loot = self.kind == Kind.DRAW and not (self.stashed or self.withdrawn)
        return member.is_referee and has_stash and is_loot
