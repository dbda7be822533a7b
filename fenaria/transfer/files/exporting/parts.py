"""The parts that more than one kind of file has, as one member may see them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple, cast

from django.db import connection
from django.db.models import QuerySet

from campaigns.journal.documents import VERSION
from campaigns.journal.models import Action, Event
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import may_read
from campaigns.models import Campaign, Member
from characters.models import Character
from characters.services.masks import Masks
from fenaria.hosting.backup import snapshot
from fenaria.transfer.files import records
from fenaria.transfer.files.exporting.rows import Json, grouped, streamed
from rules.library import Entry


@contextmanager
def one_moment(member: Member) -> Iterator[None]:
    """Within it, every query reads the campaign as it stood at the first, and no writer waits."""
    with nullcontext() if connection.in_atomic_block else snapshot():
        member.campaign = Campaign.objects.get(id=member.campaign_id)
        yield


def heading(kind: records.Kind, campaign: Campaign, name: str) -> Json:
    start = {"format": records.FORMAT, "version": VERSION, "kind": kind}
    return start | {"system": campaign.system_key, "name": name}


class Uses(NamedTuple):
    """The keys of the entries that sheets need."""

    named: set[str]  # a sheet shows these by name, even if they are hidden
    held: set[str]  # these it shows by their numbers


def uses(campaign: Campaign, characters: Sequence[Mapping[str, Any]]) -> Uses:
    system, library = campaign.system, library_of(campaign)
    named: set[str] = set()
    held = {entry.key for entry in library.common}
    for character in characters:
        build = system.build.model_validate(character["build"])
        named |= build.replace(given=()).uses()
        held |= {*build.given, *system.state.model_validate(character["state"]).uses()}
    return Uses(named, held)


def masks_for(member: Member, used: Uses) -> Masks | None:
    """What stands in for hidden entries in a player's file. None for a referee."""
    if member.is_referee:
        return None
    library = library_of(member.campaign)
    return Masks(library, lambda e: may_read(member, e) or e.key in used.named, used.held)


def readable(entries: Iterable[Entry], masks: Masks | None) -> list[Entry]:
    if masks is None:
        return list(entries)
    return [*(entry for entry in entries if entry.key not in masks.secret), *masks.entries]


def exported_house_rules(campaign: Campaign, masks: Masks | None) -> Json:
    house_rules = masks.house_rules(campaign.house_rules) if masks else campaign.house_rules
    return cast(Json, house_rules.to_json())


def exported_build(member: Member, stored: Json, masks: Masks | None) -> Json:
    if masks is None:
        return stored
    return cast(Json, masks.build(member.campaign.system.build.model_validate(stored)).to_json())


def exported_entries(entries: list[Entry], *, proposers: bool) -> list[Json]:
    keys = {entry.key for entry in entries}
    signed = (entry if proposers else entry.replace(proposer="") for entry in entries)
    whole = (e.without(gone) if (gone := e.mentions() - keys) else e for e in signed)
    return [{"kind": entry.kind, "definition": entry.to_json()} for entry in whole]


def exported_character(member: Member, row: Json, awards: list[Json], masks: Masks | None) -> Json:
    if not member.is_referee:
        row["referee_notes"] = ""
    if not answers_to(row, member):
        row["private_notes"] = ""
        awards = [award | {"note": ""} if award["session_id"] else award for award in awards]
    state = member.campaign.system.state.model_validate(row["state"])
    row["state"] = (masks.state(state) if masks else state).to_json()
    row["build"] = exported_build(member, row["build"], masks)
    return row | {"awards": awards}


def answers_to(character: Json, member: Member) -> bool:
    return Character(player_id=character["player_id"]).answers_to(member)


def exported_history(member: Member, visible: QuerySet[Event]) -> Iterator[Json]:
    steps = Action.objects.filter(id__in=visible.values("action_id")).order_by("id")
    actions = streamed(records.ActionExport, steps)
    events = streamed(records.EventExport, visible.order_by("action_id", "id"), "action_id")
    for action, (_, own) in zip(actions, grouped(events, "action_id"), strict=True):
        action["events"] = own if member.is_referee else [_for_player(member, e) for e in own]
        yield action


def _for_player(member: Member, event: Json) -> Json:
    return event | {"referee_detail": "", "readers": [member.id] if event["secret"] else []}
