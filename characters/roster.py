"""Loading characters with their XP, in one query however many there are."""

from typing import Any

from django.db.models import IntegerField, QuerySet
from django.db.models.expressions import RawSQL
from django.http import Http404

from campaigns.models import Campaign
from characters.models import Character

# Written out, because the ORM takes longer to build this subquery than the database to run it.
XP = RawSQL(
    "SELECT COALESCE(SUM(xp), 0) FROM advancement_award"
    " WHERE character_id = characters_character.id",
    (),
    IntegerField(),
)
WITH_XP = {"xp": XP}  # takes the place of the `Character.xp` property


def characters_of(campaign: Campaign, **filters: Any) -> QuerySet[Character]:
    """In the order in which they were made."""
    return campaign.characters.filter(**filters).annotate(**WITH_XP).order_by("created", "id")


def sheets_of(campaign: Campaign, **filters: Any) -> QuerySet[Character]:
    """The same without their long texts, for a page that reads no story."""
    prose = ("appearance", "biography", "private_notes", "referee_notes")
    return characters_of(campaign, **filters).defer(*prose)


def character_of(campaign: Campaign, character_id: str) -> Character:
    try:
        return campaign.characters.annotate(**WITH_XP).get(id=character_id)
    except Character.DoesNotExist:
        raise Http404 from None
