"""Who holds each entry: characters, the party's stash, and the referee's NPCs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.urls import reverse

from campaigns.games import EntryHolder
from campaigns.models import Campaign, Member
from campaigns.table.selectors import npc_holders
from characters.gear.selectors import PartyStash
from characters.models import Character
from rules.messages import Text


def stash_and_npcs(campaign: Campaign, *, npcs: bool = True) -> Iterator[EntryHolder]:
    if campaign.personal:
        return
    if campaign.game.gear:
        keys = {item.entry for item in PartyStash(campaign).belongings.items}
        yield EntryHolder(PartyStash.title, reverse("stash", args=[campaign.id]), keys - {""})
    if npcs:
        yield from npc_holders(campaign)


def others_holding(member: Member, key: str) -> list[EntryHolder]:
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
