"""Whoever can have money and items: a character, or the party's stash."""

from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaigns.models import Campaign, Member
from characters.access import editable_character
from characters.gear.models import Stash
from characters.models import Character
from characters.selectors import character_of, characters_of
from rules.belongings import Belongings
from rules.gear import GearRules
from rules.messages import Message, Refusal, Text

STASH = "stash"  # stands where a character's id would


def gear_rules(campaign: Campaign) -> GearRules:
    """Every page and service of this app is a 404 in a game that has none."""
    if campaign.game.gear is None:
        raise Http404
    return campaign.game.gear


def uses_money(campaign: Campaign) -> bool:
    return gear_rules(campaign).uses_money(campaign.house_rules)


class Inventory:
    """What one character has."""

    def __init__(self, character: Character) -> None:
        gear_rules(character.campaign)
        self.character = character
        self.id = self.subject = character.id
        self.title = character.title

    @property
    def belongings(self) -> Belongings:
        belongings: Belongings = self.character.sheet.state.belongings
        return belongings


class PartyStash:
    id = STASH
    subject = ""
    title: Text = Message("the stash")

    def __init__(self, campaign: Campaign) -> None:
        gear_rules(campaign)
        if campaign.personal:
            raise Http404
        self.row = Stash.objects.filter(campaign=campaign).first() or Stash(campaign=campaign)
        self.belongings = Belongings.model_validate(self.row.belongings or {})


Holder = Inventory | PartyStash


def holder_of(campaign: Campaign, holder_id: str) -> Holder:
    if holder_id == STASH:
        return PartyStash(campaign)
    return Inventory(character_of(campaign, holder_id))


def editable_holder(member: Member, holder_id: str) -> Holder:
    """A holder that the member may take from: their own character, or the stash."""
    if holder_id != STASH:
        return Inventory(editable_character(member, holder_id))
    if not member.plays:
        raise PermissionDenied(Message("Spectators can watch, but change nothing."))
    return PartyStash(member.campaign)


def party_among(campaign: Campaign, character_ids: list[str], field: str) -> list[Inventory]:
    """The characters chosen on a form, all of whom must still be in the party."""
    found = [Inventory(each) for each in characters_of(campaign, id__in=character_ids)]
    in_play = [each for each in found if each.character.is_active and not campaign.personal]
    if len(in_play) != len(set(character_ids)):
        raise Refusal(Message("Choose from the characters who are in the party now."), field)
    return in_play


def recipient(giver: Holder, campaign: Campaign, holder_id: str) -> Holder:
    if holder_id == giver.id:
        raise Refusal(Message("Choose somebody else."), "to")
    if holder_id == STASH:
        return PartyStash(campaign)
    return party_among(campaign, [holder_id], "to")[0]
