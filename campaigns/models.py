from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns.games import GAMES, Game
from campaigns.links import new_key
from campaigns.rows import Row, new_id
from campaigns.writing import update
from rules.system import AnySystem


class Campaign(Row):
    name = models.CharField(max_length=80)
    system_key = models.CharField(max_length=20)
    house = models.JSONField(default=dict)
    # Where a user's characters live until they join a campaign. The pages never mention it.
    personal = models.BooleanField(default=False)
    demo = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    # Changes with any entry, so that each process can keep the parsed library until then.
    library_stamp = models.CharField(max_length=16, default=new_id)
    # Count the changes that everyone, or only referees, may know of. Open pages compare them.
    changes = models.BigIntegerField(default=0)
    secret_changes = models.BigIntegerField(default=0)

    def get_absolute_url(self) -> str:
        return reverse("home") if self.personal else reverse("party", args=[self.id])

    @property
    def game(self) -> Game:
        return GAMES[self.system_key]

    @property
    def system(self) -> AnySystem:
        return self.game.system

    @cached_property
    def house_rules(self) -> Any:
        return self.system.house_rules.model_validate(self.house)

    @classmethod
    def changed_in(cls, campaign: "Campaign") -> None:
        vars(campaign).pop("house_rules", None)

    def restamp_library(self) -> None:
        self.library_stamp = new_id()
        update([self], "library_stamp")
        self.loaded = self.columns()


class Role(models.TextChoices):
    REFEREE = "referee", _("Referee")
    PLAYER = "player", _("Player")
    SPECTATOR = "spectator", _("Spectator")


class Member(Row):
    """A seat at the table. It outlives its user's leaving, so that history keeps its names."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    name = models.CharField(max_length=80)
    role = models.CharField(max_length=10, choices=Role)
    is_owner = models.BooleanField(default=False)
    joined = models.DateTimeField(auto_now_add=True)
    # How far this member has read each page's history: see `campaigns.journal.news`.
    bookmarks = models.JSONField(default=dict)

    # Identifies the request that loaded this member, so that a repeat of it lands once.
    token = ""
    # Set while a referee is looking through this seat's eyes. Nothing may be written then.
    watched = False

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each"),
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(is_owner=True), name="one_owner"
            ),
        ]

    @property
    def is_referee(self) -> bool:
        return self.role == Role.REFEREE

    @property
    def plays(self) -> bool:
        return self.role != Role.SPECTATOR

    @property
    def changes_seen(self) -> int:
        return self.campaign.changes + (self.campaign.secret_changes if self.is_referee else 0)


# Neither kind of link is a `Row`, so that neither can be written into the journal.


class Invitation(models.Model):
    """Seats whoever opens it. Its key is kept as it is, for referees to show again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role)
    key = models.CharField(max_length=32, unique=True, default=new_key)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "role"], name="one_invitation_a_role")
        ]

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.key])


class SeatLink(models.Model):
    """Moves one seat, with its characters, to the first person who opens it."""

    seat = models.OneToOneField(Member, models.CASCADE, related_name="link")
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()
