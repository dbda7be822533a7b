"""Keeping NPCs and encounters. All of it is the referee's secret."""

from collections.abc import Collection, Mapping
from functools import partial

from django.shortcuts import get_object_or_404

from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import REFEREES
from campaigns.journal.events import EventKind
from campaigns.library.cache import library_of
from campaigns.table.models import MOST_BEASTS, MOST_ENCOUNTERS, MOST_NPCS, Beast, Encounter
from campaigns.table.selectors import beasts_of, describe_lineup, is_fighting, lineup_of
from campaigns.table.services.fights import start_fight
from rules.field_specs import Difference
from rules.messages import Message, Refusal
from rules.npcs import BaseNpc
from rules.terms import fold

BEAST_SAVED = EventKind("play.beast_saved", "{name} was saved in the bestiary")
BEAST_DELETED = EventKind("play.beast_deleted", "{name} was deleted")
ENCOUNTER_SAVED = EventKind("play.encounter_saved", "The encounter {name} was saved")
ENCOUNTER_DELETED = EventKind("play.encounter_deleted", "{name} was deleted")


@action(Who.REFEREE)
def save_beast(act: Act, npc: BaseNpc, beast_id: str = "", version: str = "") -> str:
    others = [beast for beast in beasts_of(act.campaign) if beast.id != beast_id]
    if any(fold(beast.npc.name) == fold(npc.name) for beast in others):
        raise Refusal(Message("The bestiary already has “{name}”.", name=npc.name), "name")
    if beast_id:
        beast = get_object_or_404(act.campaign.beasts, id=beast_id)
        compare = partial(beast.npc.differences, npc, library_of(act.campaign).revealed)
        check_version(version, beast.definition, npc.to_json(), compare)
    elif len(others) >= MOST_BEASTS:
        raise Refusal(Message("A bestiary holds at most {n} NPCs.", n=MOST_BEASTS))
    else:
        beast = Beast(campaign=act.campaign)
    beast.definition = npc.to_json()
    act.save(beast)
    act.log_event(BEAST_SAVED(name=npc.name), audience=REFEREES)
    return beast.id


@action(Who.REFEREE)
def save_and_send(act: Act, npc: BaseNpc, count: int, *, hidden: bool = False) -> None:
    """Undoing this takes the NPC out of the fight, and leaves it in the bestiary."""
    save_beast(act.separately(), npc)
    act.campaign.game.table.bestiary.add_npcs(act, [(npc, count)], hidden=hidden)


@action(Who.REFEREE)
def delete_beast(act: Act, beast_id: str) -> None:
    beast = get_object_or_404(act.campaign.beasts, id=beast_id)
    act.log_event(BEAST_DELETED(name=beast.npc.name), audience=REFEREES)
    act.delete(beast)


@action(Who.REFEREE)
def send_beast(act: Act, beast_id: str, count: int = 1, *, hidden: bool = False) -> None:
    beast = act.campaign.beasts.filter(id=beast_id).first()
    if beast is None:
        raise Refusal(Message("Choose an NPC from the bestiary."), "beast_id")
    act.campaign.game.table.bestiary.add_npcs(act, [(beast.npc, count)], hidden=hidden)


@action(Who.REFEREE)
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
                describe_lineup(lineup_of(each, beasts)) for each in (encounter.counts, counts)
            )
            return [(Message("Name"), encounter.name, name), (Message("NPCs"), saved, typed)]

        plan = {"name": name, "counts": counts, "hidden": hidden}
        check_version(version, encounter.plan, plan, compare)
    elif act.campaign.encounters.count() >= MOST_ENCOUNTERS:
        raise Refusal(Message("A campaign holds at most {n} encounters.", n=MOST_ENCOUNTERS))
    else:
        encounter = Encounter(campaign=act.campaign)
    encounter.name, encounter.counts, encounter.hidden = name, counts, hidden
    act.save(encounter)
    act.log_event(ENCOUNTER_SAVED(name=name), audience=REFEREES)
    return encounter.id


@action(Who.REFEREE)
def delete_encounter(act: Act, encounter_id: str) -> None:
    encounter = get_object_or_404(act.campaign.encounters, id=encounter_id)
    act.log_event(ENCOUNTER_DELETED(name=encounter.name), audience=REFEREES)
    act.delete(encounter)


@action(Who.REFEREE)
def run_encounter(act: Act, encounter_id: str, who: Collection[str] = ()) -> None:
    """Its NPCs join the fight under way, or start one: with `who`, if any are named."""
    encounter = get_object_or_404(act.campaign.encounters, id=encounter_id)
    lineup = lineup_of(encounter.counts, beasts_of(act.campaign))
    if not lineup:
        raise Refusal(Message("Its NPCs are no longer in the bestiary."))
    if who and not is_fighting(act.campaign.id):
        start_fight(act, who)
    act.campaign.game.table.bestiary.add_npcs(act, lineup, hidden=encounter.hidden)
