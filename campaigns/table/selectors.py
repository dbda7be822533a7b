"""Reading the table's log, its stored rolls and the bestiary."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from django.db.models import Exists, FilteredRelation, OuterRef, Q, QuerySet, TextField, Window
from django.db.models.functions import Cast, RowNumber
from django.urls import reverse

from campaigns.core.wording import by_name
from campaigns.games import EntryHolder
from campaigns.journal.models import Event
from campaigns.journal.selectors import SPARE_LINES, Line, latest_lines, lines
from campaigns.models import FIGHT, ROLLS, WAITING, Campaign, Member
from campaigns.shared_reads import shared_rows, shared_until_changed
from campaigns.table.models import Beast, Encounter, Lineup, Roll, Stage, StoredFight, StoredReplay
from characters.models import Status
from characters.sheet_cache import needs_attention
from rules.messages import Message, Text, listed

LOG_LINES = 20
SHARED_LINES = LOG_LINES + SPARE_LINES  # of every audience
MOST_LINES_OF_A_MOVE = 60
# What a referee does before play or beside it, which only the history lists.
PREPARATION = (
    *("play.beast_saved", "play.beast_deleted", "play.encounter_saved", "play.encounter_deleted"),
)
MOST_WAITING = 5  # calls and ties, for one roller

# For each character in play: any fight's id, whether any roll waits, their player, and their state.
Glance = tuple[str | None, bool, str | None, str | None]


def table_log(member: Member) -> list[Line]:
    return latest_lines(member, LOG_LINES, topics=("play", "roll"), kinds_left_out=PREPARATION)


def lines_of_move(member: Member, action_id: int) -> list[Line]:
    """Oldest first."""
    events = Event.objects.visible_to(member).filter(action=action_id, topic__in=("play", "roll"))
    return lines(member, events, MOST_LINES_OF_A_MOVE)[::-1]


def latest_replays(campaign_id: str) -> list[StoredReplay]:
    """Each roller's, oldest first."""
    age = Window(RowNumber(), partition_by="who", order_by="-at")
    rows = StoredReplay.objects.filter(campaign=campaign_id).annotate(age=age)
    return list(rows.filter(age=1).order_by("at"))


def is_busy(member: Member) -> bool:
    """Whether the table could need anything of the member. One query, when that may differ."""
    return any(
        fight
        or has_waiting
        or (
            state
            and (member.is_referee or player == member.id)
            and needs_attention(member.campaign.system_key, state)
        )
        for fight, has_waiting, player, state in _glance_at(member.campaign)
    )


@shared_until_changed(WAITING)
def _glance_at(campaign: Campaign) -> list[Glance]:
    return list(_glances().filter(id=campaign.id))


@cache
def _glances() -> QuerySet[Campaign, Glance]:
    """Building this queryset takes longer than running it."""
    waiting = Roll.objects.filter(campaign=OuterRef("id")).exclude(stage=Stage.ROLLED)
    party = FilteredRelation("characters", condition=Q(characters__status=Status.ACTIVE))
    return Campaign.objects.annotate(party=party).values_list(
        "fight__id", Exists(waiting), "party__player", Cast("party__state", TextField())
    )


def open_rolls(member: Member) -> list[Roll]:
    """Those that can still be acted on, oldest first: all that wait, and everyone's latest."""
    return [each for each in _open_rolls(member.campaign) if each.visible_to(member)]


@shared_rows(ROLLS)
def _open_rolls(campaign: Campaign) -> list[Roll]:
    return list(Roll.objects.still_open(campaign.id).order_by("at"))


def rolls_in_groups(campaign_id: str, groups: Sequence[str]) -> list[Roll]:
    """Oldest first, the secret ones included."""
    if not groups:
        return []
    return list(Roll.objects.filter(campaign=campaign_id, group__in=groups).order_by("at"))


@shared_until_changed(ROLLS)
def shown_in_groups(campaign: Campaign, *groups: str) -> list[Roll]:
    return rolls_in_groups(campaign.id, groups)


def stored_fight(campaign: Campaign) -> StoredFight | None:
    return next(iter(_stored_fights(campaign)), None)


@shared_rows(FIGHT)
def _stored_fights(campaign: Campaign) -> list[StoredFight]:
    return list(StoredFight.objects.filter(campaign=campaign))


def is_fighting(campaign_id: str) -> bool:
    return StoredFight.objects.filter(campaign=campaign_id).exists()


@shared_until_changed(Beast)
def beasts_of(campaign: Campaign) -> list[Beast]:
    return by_name(campaign.beasts.order_by("id"), "npc.name")


@shared_until_changed(Encounter)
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
