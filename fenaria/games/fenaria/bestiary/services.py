"""Keeping NPCs and encounters. All of it is the referee's secret."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.models import Campaign
from campaigns.queries import compiled
from campaigns.table.models import Beast, Encounter
from fenaria.games.fenaria.fights.roster import MOST_NPCS, Lineup, add_npcs
from rules.fenaria.fighters import Npc
from rules.field_specs import Difference
from rules.messages import Message, Refusal, Text, listed
from rules.terms import fold

MOST_BEASTS = 200
MOST_ENCOUNTERS = 100


def beasts_of(campaign: Campaign) -> list[Beast]:
    return _beasts(campaign.id)


@compiled
def _beasts(campaign_id: str) -> QuerySet[Beast]:
    return Beast.objects.filter(campaign=campaign_id).order_by("created", "id")


@compiled
def encounter_names(campaign_id: str) -> QuerySet[Encounter, tuple[str, str]]:
    return Encounter.objects.filter(campaign=campaign_id).order_by("name").values_list("id", "name")


def lineup_of(counts: Mapping[str, int], beasts: Iterable[Beast]) -> Lineup:
    return [(beast.npc, counts[beast.id]) for beast in beasts if counts.get(beast.id)]


def in_words(lineup: Lineup) -> Text:
    each = (Message("{name} × {n}", name=npc.name, n=n) if n > 1 else npc.name for npc, n in lineup)
    return listed(each)


def plan_of(encounter: Encounter) -> dict[str, Any]:
    return {"name": encounter.name, "counts": encounter.counts, "hidden": encounter.hidden}


@action(Undo.REFEREE)
def save_beast(act: Act, npc: Npc, beast_id: str = "", version: str = "") -> str:
    others = [beast for beast in beasts_of(act.campaign) if beast.id != beast_id]
    if any(fold(beast.npc.name) == fold(npc.name) for beast in others):
        raise Refusal(Message("The bestiary already has “{name}”.", name=npc.name), "name")
    if beast_id:
        beast = get_object_or_404(act.campaign.beasts, id=beast_id)
        check_version(version, beast.definition, npc.to_json(), lambda: beast.npc.differences(npc))
    elif len(others) >= MOST_BEASTS:
        raise Refusal(Message("A bestiary holds at most {n} NPCs.", n=MOST_BEASTS))
    else:
        beast = Beast(campaign=act.campaign)
    beast.definition = npc.to_json()
    act.save(beast)
    act.log_event("play", Message("{name} was saved in the bestiary", name=npc.name), secret=True)
    return beast.id


@action(Undo.REFEREE)
def save_and_send(act: Act, npc: Npc, count: int, *, hidden: bool = False) -> None:
    """For the NPC who is made up as the fight begins."""
    save_beast(act, npc)
    add_npcs(act, [(npc, count)], hidden=hidden)


@action(Undo.REFEREE)
def delete_beast(act: Act, beast_id: str) -> None:
    beast = get_object_or_404(act.campaign.beasts, id=beast_id)
    act.log_event("play", Message("{name} was deleted", name=beast.npc.name), secret=True)
    act.delete(beast)


@action(Undo.REFEREE)
def send_beast(act: Act, beast_id: str, count: int = 1, *, hidden: bool = False) -> None:
    beast = act.campaign.beasts.filter(id=beast_id).first()
    if beast is None:
        raise Refusal(Message("Choose an NPC from the bestiary."), "beast_id")
    add_npcs(act, [(beast.npc, count)], hidden=hidden)


@action(Undo.REFEREE)
def save_encounter(
    act: Act,
    name: str,
    counts: Mapping[str, int],
    *,
    hidden: bool = False,
    encounter_id: str = "",
    version: str = "",
) -> str:
    """`counts` says how many of each beast, by id."""
    beasts = beasts_of(act.campaign)
    counts = {beast.id: counts[beast.id] for beast in beasts if counts.get(beast.id)}
    if not 0 < sum(counts.values()) <= MOST_NPCS:
        raise Refusal(Message("An encounter needs from 1 to {n} NPCs.", n=MOST_NPCS))
    if encounter_id:
        encounter = get_object_or_404(act.campaign.encounters, id=encounter_id)

        def compare() -> list[Difference]:
            saved, typed = (
                in_words(lineup_of(each, beasts)) for each in (encounter.counts, counts)
            )
            return [(Message("Name"), encounter.name, name), (Message("NPCs"), saved, typed)]

        plan = {"name": name, "counts": counts, "hidden": hidden}
        check_version(version, plan_of(encounter), plan, compare)
    elif act.campaign.encounters.count() >= MOST_ENCOUNTERS:
        raise Refusal(Message("A campaign holds at most {n} encounters.", n=MOST_ENCOUNTERS))
    else:
        encounter = Encounter(campaign=act.campaign)
    encounter.name, encounter.counts, encounter.hidden = name, counts, hidden
    act.save(encounter)
    act.log_event("play", Message("The encounter {name} was saved", name=name), secret=True)
    return encounter.id


@action(Undo.REFEREE)
def delete_encounter(act: Act, encounter_id: str) -> None:
    encounter = get_object_or_404(act.campaign.encounters, id=encounter_id)
    act.log_event("play", Message("{name} was deleted", name=encounter.name), secret=True)
    act.delete(encounter)


@action(Undo.REFEREE)
def run_encounter(act: Act, encounter_id: str) -> None:
    """Its NPCs join the fight under way, or start one."""
    encounter = get_object_or_404(act.campaign.encounters, id=encounter_id)
    lineup = lineup_of(encounter.counts, beasts_of(act.campaign))
    if not lineup:
        raise Refusal(Message("Its NPCs are no longer in the bestiary."))
    add_npcs(act, lineup, hidden=encounter.hidden)
