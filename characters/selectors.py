"""Loading characters with their XP, in one query however many there are."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django.db.models import IntegerField, QuerySet
from django.db.models.expressions import RawSQL
from django.shortcuts import get_object_or_404

from campaigns.core.faces import COLOURS, unused_colour
from campaigns.models import AWARDS, CHARACTERS, Campaign
from campaigns.shared_reads import shared_rows, shared_until_changed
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
    wanted = {"status": status} if status else {}
    characters = list(_without_prose().filter(campaign=campaign.id, **wanted))
    for character in characters:
        character.campaign = campaign
    return characters


@cache
def _without_prose() -> QuerySet[Character]:
    return _with_xp().defer(*PROSE, "draft").order_by("created", "id")


@shared_rows(CHARACTERS, AWARDS)
def party_of(campaign: Campaign) -> list[Character]:
    """The characters in play."""
    return _with_sheets(sheets_of(campaign, Status.ACTIVE))


def finished_and(campaign: Campaign, ids: Iterable[str]) -> list[Character]:
    """Everyone whose build is finished, and any drafts among these."""
    finished = _finished(campaign)
    if not (drafts := {*ids} - {each.id for each in finished}):
        return finished
    return [each for each in sheets_of(campaign) if not each.is_draft or each.id in drafts]


@shared_rows(CHARACTERS, AWARDS)
def _finished(campaign: Campaign) -> list[Character]:
    return _with_sheets([each for each in sheets_of(campaign) if not each.is_draft])


def _with_sheets(characters: list[Character]) -> list[Character]:
    """Found before they are copied, or each copy would look for its own."""
    for character in characters:
        character.sheet  # noqa: B018
    return characters


def character_of(campaign: Campaign, character_id: str) -> Character:
    character = get_object_or_404(_with_xp(), campaign=campaign.id, id=character_id)
    character.campaign = campaign
    return character


@cache
def _with_xp() -> QuerySet[Character]:
    """Built once, since nearly every request filters it."""
    return Character.objects.annotate(**WITH_XP)


def kept_character(campaign: Campaign, character_id: str) -> Character:
    """`character_of`, with no query if this process has read it since it last changed."""
    (character,) = _shared_character.copies(campaign, character_id)
    return character


@shared_rows(CHARACTERS, AWARDS)
def _shared_character(campaign: Campaign, character_id: str) -> list[Character]:
    return [character_of(campaign, character_id)]


def party_names(campaign_id: str) -> list[tuple[str, str]]:
    """The id and name of each character in play."""
    party = Character.objects.filter(campaign=campaign_id, status=Status.ACTIVE)
    return list(party.order_by("created", "id").values_list("id", "name"))


@shared_until_changed(Character)
def bereaved_seats(campaign: Campaign) -> set[str | None]:
    """Those who have lost a character."""
    return set(campaign.characters.filter(status=Status.DEAD).values_list("player", flat=True))


@shared_until_changed(Character)
def characters_players(campaign: Campaign) -> dict[str, str | None]:
    """The seat that plays each character, by its id."""
    return dict(campaign.characters.values_list("id", "player"))


def free_colour(campaign: Campaign, wanted: str = "") -> str:
    """A colour for a new character: `wanted`, unless somebody in play has it already."""
    playing = campaign.characters.filter(status__in=[Status.ACTIVE, Status.DRAFT])
    taken = list(playing.values_list("colour", flat=True))
    return wanted if wanted in COLOURS and wanted not in taken else unused_colour(taken)
