"""Who holds each entry: characters, the party's stash, and the referee's NPCs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.urls import reverse

from campaigns.models import Campaign, Member
from characters.gear.holders import PartyStash
from characters.models import Character
from fenaria.games.fenaria.access import plays_fenaria
from fenaria.games.fenaria.bestiary.services import beasts_of
from fenaria.games.fenaria.scene import foes_of
from rules.messages import Text


class OtherHolder(NamedTuple):
    """One that has no sheet."""

    title: Text
    address: str
    keys: set[str]


def stash_and_npcs(campaign: Campaign, *, npcs: bool = True) -> Iterator[OtherHolder]:
    if campaign.personal or not plays_fenaria(campaign):
        return
    keys = {item.entry for item in PartyStash(campaign).belongings.items}
    yield OtherHolder(PartyStash.title, reverse("stash", args=[campaign.id]), keys - {""})
    if not npcs:
        return
    bestiary, table = (reverse(page, args=[campaign.id]) for page in ("bestiary", "table"))
    for beast in beasts_of(campaign):
        yield OtherHolder(beast.npc.name, bestiary, {beast.npc.weapon} - {""})
    for foe in foes_of(campaign):
        yield OtherHolder(foe.title, table, {foe.npc.weapon, *foe.wounds.conditions} - {""})


def others_holding(member: Member, key: str) -> list[OtherHolder]:
    """What an NPC holds is the referee's secret."""
    others = stash_and_npcs(member.campaign, npcs=member.is_referee)
    return [each for each in others if key in each.keys]


def names_by_key(member: Member, characters: Iterable[Character]) -> dict[str, list[Text]]:
    names: dict[str, list[Text]] = defaultdict(list)
    for character in characters:
        for key in character.sheet.uses():
            names[key].append(character.title)
    for other in stash_and_npcs(member.campaign, npcs=member.is_referee):
        for key in other.keys:
            names[key].append(other.title)
    return dict(names)
