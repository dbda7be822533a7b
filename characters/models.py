import json
from collections.abc import Collection
from functools import cached_property
from typing import Any, Self, TypeVar

from django.db import models
from django.db.models.functions import Coalesce
from django.http import Http404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns.core.emblems import EMBLEMS
from campaigns.core.faces import COLOURS, Face, colour_for, entry_emblem
from campaigns.journal.audiences import Audience, only
from campaigns.library.cache import library_of
from campaigns.models import CHARACTERS, WAITING, Campaign, Member
from campaigns.rows import Columns, Row
from characters.sheet_cache import evaluate, needs_attention
from rules.messages import Message, Text
from rules.system import AnySheet

T = TypeVar("T", bound=AnySheet)

MOST_CHARACTERS = 500
LONGEST_NAME = 80
LONGEST_AGE = 40
UNNAMED = Message("Unnamed character")
STRANGER = "cowled"  # the emblem of someone who has no species yet


class Status(models.TextChoices):
    DRAFT = "draft", _("Draft")
    ACTIVE = "active", _("Active")
    RETIRED = "retired", _("Retired")
    DEAD = "dead", _("Dead")


class Character(Row):
    """A character's inputs. All else is on `sheet`, which the rules derive when it is read."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    # Empty while the referee keeps the sheet for someone to claim.
    player = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="characters")
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    created = models.DateTimeField(auto_now_add=True)
    away = models.BooleanField(default=False)  # not at tonight's table

    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    age = models.CharField(max_length=LONGEST_AGE, blank=True)
    appearance = models.TextField(blank=True)
    biography = models.TextField(blank=True)
    portrait = models.CharField(max_length=16, blank=True)  # its row's id, if there is one
    colour = models.CharField(max_length=16, blank=True)
    emblem = models.CharField(max_length=64, blank=True)  # empty: the species'
    private_notes = models.TextField(blank=True)
    referee_notes = models.TextField(blank=True)

    build = models.JSONField()
    state = models.JSONField()
    claimed_xp = models.PositiveIntegerField(default=0)  # brought in, and awaiting the referee
    draft = models.JSONField(default=dict)  # see `characters.builder.drafts`

    stamp_names = {CHARACTERS, WAITING}
    amendable = {"build", "state", "draft"}

    def amended(self, campaign: Any, **values: Any) -> Self:
        """If it was kept with its sheet, it gets the new one, which its copies then share."""
        character = super().amended(campaign, **values)
        if vars(character).pop("sheet", None) is not None:
            character.sheet  # noqa: B018
        return character

    def changes_texts(self, campaign: Any, before: Columns | None, after: Columns | None) -> bool:
        """Its numbers do not, though a species gives it a face and companions have names."""

        def texts(columns: Columns) -> Columns:
            build, state = columns.get("build", {}), columns.get("state", {})
            species = build.get(campaign.system.species_field)
            return columns | {"build": species, "state": state.get("companions"), "draft": None}

        return not (before and after) or texts(before) != texts(after)

    def spares(self, campaign: Any, before: Columns | None, after: Columns | None) -> set[str]:
        def standing(columns: Columns) -> object:
            waits = needs_attention(campaign.system_key, json.dumps(columns["state"]))
            return columns["status"], columns["player_id"], waits

        if not (before and after and {"state", "status", "player_id"} <= before.keys()):
            return set()
        return {WAITING} if standing(before) == standing(after) else set()

    def topics(self, columns: Collection[str]) -> set[str] | None:
        """Its player may be asked for a roll on any page."""
        return {self.id, self.player_id or self.id} if set(columns) == {"state"} else None

    def get_absolute_url(self) -> str:
        return reverse("builder" if self.is_draft else "sheet", args=[self.campaign_id, self.id])

    @property
    def title(self) -> Text:
        return self.name or UNNAMED

    @property
    def face(self) -> Face:
        """Never works out the sheet, so that a long list of characters stays cheap."""
        portrait = self.portrait and reverse(
            "portrait", args=[self.campaign_id, self.id, self.portrait]
        )
        return Face(
            self.emblem if self.emblem in EMBLEMS else self._species_emblem(),
            self.colour if self.colour in COLOURS else colour_for(self.id),
            portrait=portrait,
        )

    def _species_emblem(self) -> str:
        key = (self.build or {}).get(self.campaign.system.species_field)
        species = library_of(self.campaign).get(key) if key else None
        return entry_emblem(species) if species and not species.hidden else STRANGER

    @property
    def is_draft(self) -> bool:
        return self.status == Status.DRAFT

    @property
    def is_active(self) -> bool:
        return self.status == Status.ACTIVE

    @property
    def private_audience(self) -> Audience:
        """Who reads what is private to this character: its player, and the referees."""
        return only(self.player_id)

    def answers_to(self, member: Member) -> bool:
        return member.is_referee or (member.plays and self.player_id == member.id)

    @cached_property
    def xp(self) -> int:
        """The ledger's total. The loaders in `characters.selectors` fetch it with the row."""
        total: int = self.awards.aggregate(total=Coalesce(models.Sum("xp"), 0))["total"]
        return total

    @cached_property
    def sheet(self) -> Any:
        whole = library_of(self.campaign)
        library = whole if self.is_draft else whole.in_force
        return evaluate(self.campaign, library, self.build, self.state, self.xp)

    def sheet_as(self, kind: type[T]) -> T:
        """The sheet, for a page that only one system has."""
        if not isinstance(self.sheet, kind):
            raise Http404
        return self.sheet
