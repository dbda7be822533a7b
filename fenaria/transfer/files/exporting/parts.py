"""The parts that more than one kind of file has, as one member may see them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from campaigns.journal.documents import VERSION
from campaigns.journal.models import Action, Event
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import may_read
from campaigns.library.services.entry_import import UNREVEALED
from campaigns.models import Campaign, Member
from characters.models import Character
from characters.services.copying import masks_for
from fenaria.hosting.backup import snapshot
from fenaria.transfer.files import records
from fenaria.transfer.files.exporting.rows import Json, grouped, streamed
from rules.library import Entry
from rules.rekeying import rekeyed
from rules.waivers import rekeyed_waivers


@contextmanager
def one_moment(member: Member) -> Iterator[None]:
    """Within it, every query reads the campaign as it stood at the first, and no writer waits."""
    with nullcontext() if connection.in_atomic_block else snapshot():
        member.campaign = Campaign.objects.get(id=member.campaign_id)
        yield


def heading(kind: records.Kind, campaign: Campaign, name: str) -> Json:
    start = {"format": records.FORMAT, "version": VERSION, "kind": kind}
    return start | {"system": campaign.system_key, "name": name}


def readable(
    member: Member,
    entries: Iterable[Entry],
    built: Collection[str],
    carried: Collection[str],
) -> tuple[list[Entry], dict[str, str]]:
    """What the member may read, and what they see on the sheets that hold it.

    A sheet shows a hidden item's or condition's numbers and no more, so that is all that leaves
    of it. The second result gives the key that each withheld entry goes under.
    """
    entries = list(entries)
    found = {e.key: e for e in entries if may_read(member, e) or e.key in built}
    masks = masks_for(e for e in entries if e.key not in found and e.key in carried)
    library = library_of(member.campaign)
    unread = (k for k, entry in library.items() if k not in found and not may_read(member, entry))
    keys = dict.fromkeys(unread, UNREVEALED) | {key: mask.key for key, mask in masks.items()}
    return [*found.values(), *masks.values()], keys


def uses(campaign: Campaign, characters: Sequence[Mapping[str, Any]]) -> tuple[set[str], set[str]]:
    """The keys that the characters' builds name, and those that their states name."""
    system = campaign.system
    builds = (system.build.model_validate(each["build"]) for each in characters)
    states = (system.state.model_validate(each["state"]) for each in characters)
    return {k for b in builds for k in b.uses()}, {k for s in states for k in s.uses()}


def exported_entries(entries: list[Entry], *, proposers: bool) -> list[Json]:
    keys = {entry.key for entry in entries}
    whole = (
        records.without_links_beyond(keys, e if proposers else e.replace(proposer=""))
        for e in entries
    )
    return [{"kind": entry.kind, "definition": entry.to_json()} for entry in whole]


def exported_character(
    member: Member, row: Json, awards: list[Json], masks: dict[str, str]
) -> Json:
    if not member.is_referee:
        row["referee_notes"] = ""
    if not answers_to(row, member):
        row["private_notes"] = ""
        awards = [award | {"note": ""} if award["session_id"] else award for award in awards]
    state = member.campaign.system.state.model_validate(row["state"])
    row["state"] = (rekeyed(state, masks) if masks else state).to_json()
    return with_masked_waivers(row, masks) | {"awards": awards}


def with_masked_waivers(row: Json, masks: dict[str, str]) -> Json:
    """A waiver's key names its rule, which may name a hidden entry."""
    build = row["build"]
    return row | {"build": build | {"waived": rekeyed_waivers(build.get("waived", {}), masks)}}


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
