"""Whoever can have money and items: a character, or the party's stash."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from campaigns.journal.actions import Act
from campaigns.models import Campaign, Member
from campaigns.queries import compiled
from characters.access import editable_character
from characters.gear.models import Stash
from characters.models import Character, Status
from characters.selectors import character_of, characters_of
from characters.services.revising import revise
from rules.belongings import Belongings
from rules.gear import GearRules
from rules.messages import Message, Refusal, Text

STASH = "stash"  # stands where a character's id would


def gear_rules(campaign: Campaign) -> GearRules:
    if campaign.game.gear is None:
        raise Http404
    return campaign.game.gear


def uses_money(campaign: Campaign) -> bool:
    return gear_rules(campaign).uses_money(campaign.house_rules)


class Inventory:
    """What one character has."""

    def __init__(self, character: Character) -> None:
        self.character = character
        self.id = self.subject = character.id
        self.title = character.title
        gear_rules(character.campaign)
        self.sheet = character.sheet

    @property
    def belongings(self) -> Belongings:
        belongings: Belongings = self.sheet.state.belongings
        return belongings

    def keep(self, act: Act, belongings: Belongings) -> None:
        if self.character.is_draft:
            raise Refusal(Message("Finish building {name} first.", name=self.title))
        self.sheet = revise(
            act, self.character, state=self.sheet.state.replace(belongings=belongings)
        )


class PartyStash:
    id = STASH
    subject = ""
    title: Text = Message("the stash")

    def __init__(self, campaign: Campaign) -> None:
        if campaign.personal or not campaign.game.gear:
            raise Http404
        self.row = next(iter(_stashes(campaign.id)), None) or Stash(campaign=campaign)
        self.belongings = Belongings.model_validate(self.row.belongings or {})

    def keep(self, act: Act, belongings: Belongings) -> None:
        self.belongings, self.row.belongings = belongings, belongings.to_json()
        act.save(self.row)


@compiled
def _stashes(campaign_id: str) -> QuerySet[Stash]:
    return Stash.objects.filter(campaign=campaign_id)


Holder = Inventory | PartyStash


def holder_of(campaign: Campaign, holder_id: str) -> Holder:
    return (
        PartyStash(campaign) if holder_id == STASH else Inventory(character_of(campaign, holder_id))
    )


def in_reach(member: Member, holder_id: str) -> Holder:
    """A holder that the member may take from: their own character, or the stash."""
    if holder_id != STASH:
        return Inventory(editable_character(member, holder_id))
    if not member.plays:
        raise PermissionDenied(Message("Spectators can watch, but change nothing."))
    return PartyStash(member.campaign)


def party_of(campaign: Campaign) -> list[tuple[str, str]]:
    """The id and name of each character who can be given something."""
    return [] if campaign.personal else _in_play(campaign.id)


@compiled
def _in_play(campaign_id: str) -> QuerySet[Character, tuple[str, str]]:
    in_play = Character.objects.filter(campaign=campaign_id, status=Status.ACTIVE)
    return in_play.order_by("created", "id").values_list("id", "name")


def party_among(campaign: Campaign, character_ids: list[str], field: str) -> list[Inventory]:
    """The characters chosen on a form, all of whom must still be in the party."""
    found = [Inventory(each) for each in characters_of(campaign, id__in=character_ids)]
    in_play = [pack for pack in found if pack.character.is_active and not campaign.personal]
    if len(in_play) != len(set(character_ids)):
        raise Refusal(Message("Choose from the characters who are in the party now."), field)
    return in_play


def recipient(giver: Holder, campaign: Campaign, holder_id: str) -> Holder:
    if holder_id == giver.id:
        raise Refusal(Message("Choose somebody else."), "to")
    return (
        PartyStash(campaign) if holder_id == STASH else party_among(campaign, [holder_id], "to")[0]
    )


def tell(act: Act, message: Text, holder: Holder, detail: Text = "") -> None:
    act.log_event("gear", message, subject=holder.subject, detail=detail)


def tell_handover(act: Act, what: Text, giver: Holder, taker: Holder) -> None:
    """Each character's own history has a line for it."""
    if isinstance(giver, PartyStash):
        tell(act, Message("{name} took {what} from the stash", name=taker.title, what=what), taker)
    elif isinstance(taker, PartyStash):
        tell(act, Message("{name} put {what} in the stash", name=giver.title, what=what), giver)
    else:
        names = {"giver": giver.title, "taker": taker.title, "what": what}
        tell(act, Message("{taker} got {what} from {giver}", **names), taker)
        tell(act, Message("{giver} gave {what} to {taker}", **names), giver)
