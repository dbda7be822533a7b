from datetime import timedelta
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.core.faces import COLOURS, Face, emblem_for
from campaigns.games import GAMES, Game
from campaigns.links import new_key
from campaigns.rows import Row, new_id
from rules.messages import Message, Plural, Text, all_of
from rules.system import AnySystem

LONGEST_PITCH = 200
EVERY_MODEL = "*"
TALK = "talk"  # among `model_stamps`: renewed by any message, though `text_stamp` may stay
# Also among them, and renewed by any write of these rows: see `Row.stamp_names`.
CHARACTERS, AWARDS, ROLLS, FIGHT = "characters", "awards", "rolls", "fight"
WAITING = "waiting"  # by those writes that may change whether the table needs anybody
STAMPS = ("stamp", "text_stamp", "model_stamps")
SHOWN_FOR = timedelta(hours=6)  # so that nothing is left on the table until the next evening


class Campaign(Row):
    name = models.CharField(max_length=80)
    pitch = models.CharField(max_length=LONGEST_PITCH, blank=True)
    emblem = models.CharField(max_length=40, blank=True)
    colour = models.CharField(max_length=10, blank=True)
    system_key = models.CharField(max_length=20)
    house = models.JSONField(default=dict)
    # Where a user's characters live until they join a campaign. The pages never mention it.
    personal = models.BooleanField(default=False)
    demo = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    # Changes with any entry, so that each process can keep the parsed library until then.
    library_stamp = models.CharField(max_length=16, default=new_id)
    world_stamp = models.CharField(max_length=16, default=new_id)  # the same, for its pages
    # Count the changes that everyone, or only referees, may know of. Open pages compare them.
    changes = models.BigIntegerField(default=0)
    secret_changes = models.BigIntegerField(default=0)
    private_changes = models.JSONField(default=dict)  # by seat: the secret ones that named it
    # Its owner, or the site, stored too much when `quota.review_usage` last looked.
    over_quota = models.BooleanField(default=False)
    # New with every change. Unlike a count, it never comes round again after a backup is restored.
    stamp = models.CharField(max_length=16, default=new_id)
    # The same, but for play, gear, XP, or a new message that mentions nothing.
    text_stamp = models.CharField(max_length=16, default=new_id)
    # By model, the `text_stamp` of its last change. `EVERY_MODEL` is for a change that named none.
    model_stamps = models.JSONField(default=dict)
    # The page or picture on the table. It is here so that no page needs a query to find none.
    shown = models.CharField(max_length=16, blank=True)
    shown_at = models.DateTimeField(null=True)

    # An action holds its lock and has written nothing yet, so its stamps are still true.
    is_untouched = False

    def get_absolute_url(self) -> str:
        return reverse("home") if self.personal else reverse("party", args=[self.id])

    @property
    def face(self) -> Face:
        colour = self.colour if self.colour in COLOURS else "night"
        return Face(emblem_for(self.emblem, self.name, "campfire"), colour)

    @property
    def cover(self) -> dict[str, str]:
        return {"pitch": self.pitch, "emblem": self.emblem, "colour": self.colour}

    @property
    def is_showing(self) -> bool:
        return self.shown_at is not None and timezone.now() < self.shown_at + SHOWN_FOR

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

    @property
    def lasting_stamps(self) -> tuple[str | None, str]:
        """No routine action renews these, and under new ones everything is read again."""
        return self.model_stamps.get(EVERY_MODEL), self.library_stamp

    def restamp(self) -> None:
        """For a write outside any action, to rows that `campaigns.shared_reads` may hold."""
        self.stamp = new_id()
        self.renew_texts({EVERY_MODEL})
        self.save(update_fields=STAMPS)

    def renew_texts(self, labels: set[str]) -> None:
        """Of these models. The caller saves `STAMPS`."""
        self.text_stamp = new_id()
        self.model_stamps = self.model_stamps | dict.fromkeys(labels, self.text_stamp)

    def restamp_world(self) -> None:
        self.world_stamp = new_id()
        self.save(update_fields=["world_stamp"])

    def restamp_library(self) -> None:
        self.library_stamp = new_id()
        self.save(update_fields=["library_stamp"])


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
    # Who last whispered to them, until they are at the table. It is here to cost pages no query.
    whispered_by = models.CharField(max_length=100, blank=True, default="")
    # Likewise the id of the secret last revealed to them, until they have read it.
    unread_secret = models.CharField(max_length=16, blank=True, default="")

    # Identifies the request that loaded this member, so that a repeat of it lands once.
    token = ""
    # This request has just read it and its campaign, and has not acted yet.
    is_fresh = False
    # This seat as a routine action has just read it, for the page that answers the same request.
    afterwards: "Member | None" = None
    # Set while a referee is looking through this seat's eyes. Nothing may be written then.
    watched = False
    watcher_id = ""  # that referee's own seat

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
    def may_write(self) -> bool:
        """Whether pages offer them anything that changes the campaign."""
        return self.plays and not self.campaign.archived

    @property
    def eyes(self) -> tuple[str, ...]:
        """The seats that must all be in a whisper for this member to be shown it."""
        return (self.id, self.watcher_id) if self.watched else (self.id,)

    @property
    def private_changes(self) -> dict[str, int]:
        """Those of the campaign's private counts that move this member's pages."""
        secrets = [] if self.is_referee else [self.id]
        whispers = whisper_count(self.watcher_id if self.watched else self.id)
        return {key: self.campaign.private_changes.get(key, 0) for key in (*secrets, whispers)}

    @property
    def changes_seen(self) -> int:
        secret = self.campaign.secret_changes if self.is_referee else 0
        return self.campaign.changes + secret + sum(self.private_changes.values())


def whisper_count(seat_id: str) -> str:
    """Its key in `Campaign.private_changes`. It stands apart, since View as player omits it."""
    return f"w{seat_id}"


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


class SeatMove(models.Model):
    """A seat's passing to another user, with what it takes to pass it back."""

    seat = models.ForeignKey(Member, models.CASCADE, related_name="moves")
    taker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seats_taken")
    # It would join two seats, so nothing has moved until a referee agrees.
    waiting = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    former_user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats_given_up"
    )
    former_role = models.CharField(max_length=10, choices=Role)
    # The seat that the taker had here already, if any: its id, name and role.
    merged_seat = models.JSONField(default=dict)
    merged_events = models.JSONField(default=list)  # the ids of the private news that came with it
    # The ids of the characters, and the keys of the proposals, that were the seat's own.
    own_characters = models.JSONField(default=list)
    own_proposals = models.JSONField(default=list)
    withheld_whispers = models.JSONField(default=list)  # the ids of those that did not pass with it


class LostSeat(models.Model):
    """Tells somebody why they are no longer in a campaign, at home and at its addresses."""

    class Reason(models.TextChoices):
        REMOVED = "removed"
        MOVED = "moved"
        RETURNED = "returned"
        DELETED = "deleted"
        LEFT = "left"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lost_seats")
    campaign_id = models.CharField(max_length=16)  # no foreign key: the campaign may be gone
    campaign_name = models.CharField(max_length=80)
    reason = models.CharField(max_length=10, choices=Reason)
    seen = models.BooleanField(default=False)  # so the home page no longer says it
    copies = models.JSONField(default=list)  # the names of the characters that they keep
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "campaign_id"], name="one_lost_seat_each")
        ]

    @property
    def explanation(self) -> Text:
        name = self.campaign_name
        why = {
            "removed": Message("A referee removed you from {campaign}.", campaign=name),
            "moved": Message(
                "Your seat in {campaign} was moved with a seat link. "
                "If that was a mistake, the referee can move it back.",
                campaign=name,
            ),
            "returned": Message(
                "The seat that you took in {campaign} was given back.", campaign=name
            ),
            "deleted": Message("{campaign} was deleted by its owner.", campaign=name),
            "left": Message("You left {campaign}.", campaign=name),
        }[self.reason]
        if not self.copies:
            return why
        return Plural(
            "{why} You keep a copy of {names}, on your home page.",
            "{why} You keep copies of {names}, on your home page.",
            len(self.copies),
            why=why,
            names=all_of([each or Message("Unnamed character") for each in self.copies]),
        )


class Usage(models.Model):
    """How many bytes a campaign held when it had seen so many changes."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    size = models.BigIntegerField()
    changes = models.BigIntegerField()
