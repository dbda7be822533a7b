"""Loading characters with their XP, in one query however many there are."""

from typing import Any

from django.db.models import IntegerField, QuerySet
from django.db.models.expressions import RawSQL
from django.http import Http404

from campaigns.models import Campaign
from campaigns.queries import compiled
from characters.models import Character, Status

# Written out, because the ledger's model belongs to a feature that is built on this one.
XP = RawSQL(
    "SELECT COALESCE(SUM(xp), 0) FROM advancement_award"
    " WHERE character_id = characters_character.id",
    (),
    IntegerField(),
)
WITH_XP = {"xp": XP}  # takes the place of the `Character.xp` property
PROSE = ("appearance", "biography", "private_notes", "referee_notes")


def characters_of(campaign: Campaign, **filters: Any) -> QuerySet[Character]:
    """In the order in which they were made."""
    return campaign.characters.filter(**filters).annotate(**WITH_XP).order_by("created", "id")


def sheets_of(campaign: Campaign, status: str = "") -> list[Character]:
    """The same without their long texts, for a page that reads no story."""
    return _within(campaign, _sheets(campaign.id, status=status))


def character_of(campaign: Campaign, character_id: str) -> Character:
    if not (found := _character(campaign.id, character_id)):
        raise Http404
    return _within(campaign, found)[0]


@compiled
def party_names(campaign_id: str) -> QuerySet[Character, tuple[str, str]]:
    """The id and name of each character in play."""
    party = Character.objects.filter(campaign=campaign_id, status=Status.ACTIVE)
    return party.order_by("created", "id").values_list("id", "name")


@compiled
def _sheets(campaign_id: str, *, status: str) -> QuerySet[Character]:
    everyone = Character.objects.filter(campaign=campaign_id).annotate(**WITH_XP).defer(*PROSE)
    everyone = everyone.order_by("created", "id")
    return everyone.filter(status=status) if status else everyone


@compiled
def _character(campaign_id: str, character_id: str) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id, id=character_id).annotate(**WITH_XP)


def _within(campaign: Campaign, characters: list[Character]) -> list[Character]:
    for character in characters:
        character.campaign = campaign
    return characters
