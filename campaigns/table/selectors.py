"""Reading the table's log, its stored rolls and the bestiary."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from django.db.models import FilteredRelation, Q
from django.urls import reverse

from campaigns.core.wording import by_name
from campaigns.games import EntryHolder
from campaigns.journal.selectors import Line, latest_lines
from campaigns.models import Campaign, Member
from campaigns.table.models import IS_CALL, Beast, Encounter, Lineup, Roll, Stage, StoredFight
from characters.models import Character
from rules.messages import Message, Text, listed

LOG_LINES = 20
MOST_WAITING = 5  # calls and ties, for one roller


def table_log(member: Member) -> list[Line]:
    return latest_lines(member, LOG_LINES, topics=("play", "roll"))


def open_rolls(member: Member) -> list[Roll]:
    """Those that can still be acted on, oldest first: all that wait, and everyone's latest."""
    rolls = Roll.objects.filter(campaign=member.campaign_id).visible_to(member).with_age()
    return list(rolls.filter(Q(age=1) | ~Q(stage=Stage.ROLLED)).order_by("at"))


def rolls_on_sheet(member: Member, character: Character) -> tuple[list[Roll], Roll | None]:
    """The calls that a character has yet to answer, oldest first, and its latest roll."""
    rolls = Roll.objects.filter(character=character).visible_to(member)
    newest = list(rolls.order_by(IS_CALL.desc(), "-at")[: MOST_WAITING + 1])
    calls = [roll for roll in reversed(newest) if roll.stage == Stage.CALLED]
    return calls, next((roll for roll in newest if roll.stage != Stage.CALLED), None)


class TableStatus(NamedTuple):
    fighting: bool
    awaited: set[str]  # the characters whose tie a referee must decide, or whose player must roll


def table_status(member: Member) -> TableStatus:
    stage = Stage.TIED if member.is_referee else Stage.CALLED
    campaign = Campaign.objects.filter(id=member.campaign_id)
    waiting = campaign.annotate(waiting=FilteredRelation("rolls", condition=Q(rolls__stage=stage)))
    rows = list(waiting.values_list("fight__id", "waiting__character_id"))
    return TableStatus(any(fight for fight, _ in rows), {who for _, who in rows if who})


def beasts_of(campaign: Campaign) -> list[Beast]:
    return by_name(campaign.beasts.all(), "npc.name")


def encounters_of(campaign: Campaign) -> list[Encounter]:
    return by_name(campaign.encounters.order_by("id"), "name")


def lineup_of(counts: Mapping[str, int], beasts: Iterable[Beast]) -> Lineup:
    """In the order in which they were written, which is the order in which they join a fight."""
    oldest_first = sorted(beasts, key=lambda beast: (beast.created, beast.id))
    return [(beast.npc, counts[beast.id]) for beast in oldest_first if counts.get(beast.id)]


def describe_lineup(lineup: Lineup) -> Text:
    each = (Message("{name} × {n}", name=npc.name, n=n) if n > 1 else npc.name for npc, n in lineup)
    return listed(each)


def npc_holders(campaign: Campaign) -> Iterator[EntryHolder]:
    """The NPCs in the bestiary and in the fight, with the library entries that each uses."""
    for beast in beasts_of(campaign):
        address = reverse("edit_beast", args=[campaign.id, beast.id])
        yield EntryHolder(beast.npc.name, address, beast.npc.uses())
    for row in StoredFight.objects.filter(campaign=campaign):
        for name, keys in campaign.game.table.fight.model_validate(row.state).uses_by_npc():
            yield EntryHolder(name, reverse("table", args=[campaign.id]), keys)
