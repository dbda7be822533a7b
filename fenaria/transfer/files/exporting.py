"""Writing a file, with only what its member may see.

Columns are read by the names of a record's fields, so one that no record names cannot leave.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import Model, Q, QuerySet
from pydantic_core import from_json, to_json

from campaigns.journal.models import Action, Event
from campaigns.journal.reading import visible_to
from campaigns.library.models import Revision
from campaigns.library.store import contents, library_of, may_read
from campaigns.models import Campaign, Member
from campaigns.wording import say
from characters.advancement.models import Award, Correction, Snapshot
from characters.copying import rekeyed
from characters.gear.models import Stash
from characters.homebrew.models import Rebuild
from characters.keeping.models import Portrait
from characters.models import Character
from characters.play.imperial.models import TurnOrder
from characters.play.models import StoredFight
from fenaria.transfer.files import records
from fenaria.transfer.files.shelving import filed, readable
from rules.fenaria.belongings import Belongings
from rules.library import Library
from rules.records import Record

Json = dict[str, Any]


def pack_file(member: Member, kinds: Collection[str] = (), *, hidden: bool = False) -> Json:
    """What the table wrote or changed, with all that it depends on."""
    campaign = member.campaign
    library, samples = library_of(campaign), campaign.system.sample_library
    open_to_share = {
        entry.key: entry
        for entry in library.values()
        if entry.approved and may_read(member, entry) and (hidden or not entry.hidden)
    }
    chosen = (
        key
        for key, entry in open_to_share.items()
        if entry.status == "active" and (not kinds or entry.kind in kinds)
        if key not in samples or contents(samples[key]) != contents(entry)
    )
    entries = Library(open_to_share.values(), {}).with_dependencies(chosen)
    return _heading("pack", campaign, campaign.name) | {"entries": filed(entries, proposers=False)}


@transaction.atomic
def character_file(member: Member, character: Character) -> Json:
    campaign = _held_still(member)
    (own,) = _characters(member, Q(id=character.id))
    own["player_id"] = None
    built, carried = _uses(campaign, [own])
    used = library_of(campaign).with_dependencies(built | carried)
    entries, masks = readable(member, used, built, carried)
    sessions = _rows(records.FiledSession, campaign.sessions.filter(awards__character=character))
    history = _history(member, visible_to(member).filter(subject=character.id))
    for action in history:
        action["actor_id"] = None
        action["events"] = [event | {"reader_id": None} for event in action["events"]]
    return _heading("character", campaign, say(character.title)) | {
        "house": campaign.house_rules.stored(),
        "characters": [_masked(campaign, own, masks)],
        "entries": filed(entries, proposers=False),
        "sessions": [session | {"recap": ""} for session in sessions],
        "history": history,
    }


@transaction.atomic
def campaign_file(member: Member) -> Json:
    campaign = _held_still(member)
    characters = _characters(member, Q())
    _add_records(member, characters)
    stash = Belongings.model_validate(_only(Stash, campaign, "belongings") or {})
    built, carried = _uses(campaign, characters)
    carried |= {item.entry for item in stash.items}
    entries, masks = readable(member, library_of(campaign).values(), built, carried)
    file: Json = _heading("campaign", campaign, campaign.name) | {
        "house": campaign.house_rules.stored(),
        "seats": _rows(records.FiledSeat, campaign.members.order_by("joined", "id")),
        "characters": [_masked(campaign, character, masks) for character in characters],
        "entries": filed(entries, proposers=True),
        "sessions": _rows(records.FiledSession, campaign.sessions.all()),
        "stash": rekeyed(stash, masks).stored() if stash != Belongings() else None,
        "history": _history(member, visible_to(member)),
    }
    notes = dict(campaign.entries.exclude(note="").values_list("key", "note"))
    for entry in file["entries"]:
        if member.is_referee or entry["definition"]["proposer"] == member.id:
            entry["note"] = notes.get(entry["definition"]["key"], "")
    if member.is_referee:
        # A past sheet may hold entries that are still hidden.
        file["past_entries"] = _add_past_sheets(campaign, file["characters"])
        file |= _behind_the_screen(campaign, file["entries"])
    return file


def _behind_the_screen(campaign: Campaign, entries: list[Json]) -> Json:
    revisions = Revision.objects.filter(entry__campaign=campaign).order_by("replaced")
    earlier = _grouped(records.FiledRevision, revisions, "entry__key")
    return {
        "entries": [e | {"revisions": earlier[e["definition"]["key"]]} for e in entries],
        "bestiary": _rows(records.FiledBeast, campaign.beasts.order_by("created", "id")),
        "encounters": _rows(records.FiledEncounter, campaign.encounters.order_by("name")),
        "fight": _only(StoredFight, campaign, "state"),
        "turn_order": _only(TurnOrder, campaign, "order"),
    }


def _held_still(member: Member) -> Campaign:
    """Under the campaign's lock, so that no write falls between one query and the next."""
    member.campaign = Campaign.objects.select_for_update().get(id=member.campaign_id)
    return member.campaign


def _heading(kind: records.Kind, campaign: Campaign, name: str) -> Json:
    heading = {"format": records.FORMAT, "version": records.VERSION, "kind": kind}
    return heading | {"system": campaign.system_key, "name": name}


def _characters(member: Member, which: Q) -> list[Json]:
    rows = member.campaign.characters.filter(which).order_by("created", "id")
    awards = Award.objects.filter(character__in=rows).order_by("created", "id")
    ledger = _grouped(records.FiledAward, awards, "character_id")
    images = dict(Portrait.objects.filter(character__in=rows).values_list("character_id", "image"))
    characters = _rows(records.FiledCharacter, rows)
    for each in characters:
        each |= {"image": images.get(each["id"], ""), "awards": ledger[each["id"]]}
        if not member.is_referee:
            each["referee_notes"] = ""
        if not _answers(each, member):
            each["private_notes"] = ""
            each["awards"] = [a | {"note": ""} if a["session_id"] else a for a in each["awards"]]
    return characters


def _add_records(member: Member, characters: list[Json]) -> None:
    """What belongs to the campaign's record of each character, more than to the character."""
    ours = Q(character__campaign=member.campaign)
    corrections = Correction.objects.filter(ours).order_by("created")
    corrected = _grouped(records.FiledCorrection, corrections, "character_id")
    rebuilds = _grouped(records.FiledRebuild, Rebuild.objects.filter(ours), "character_id")
    for each in characters:
        each["corrections"] = corrected[each["id"]]
        if _answers(each, member):
            each["rebuild"] = next(iter(rebuilds[each["id"]]), None)


def _add_past_sheets(campaign: Campaign, characters: list[Json]) -> list[Json]:
    """Return the entries that they use, each version once: a year of them repeats a few."""
    past = Snapshot.objects.filter(character__campaign=campaign)
    past = past.order_by("session__date", "session__created", "character__created")
    places: dict[bytes, int] = {}
    sheets = defaultdict(list)
    for sheet in past.values(*_columns(records.FiledSnapshot, Snapshot), "character_id").iterator():
        used = (to_json({"kind": kind, "definition": entry}) for kind, entry in sheet["entries"])
        sheet["entries"] = [places.setdefault(entry, len(places)) for entry in used]
        sheets[sheet.pop("character_id")].append(sheet)
    for each in characters:
        each["snapshots"] = sheets[each["id"]]
    return list(map(from_json, places))


def _answers(character: Json, member: Member) -> bool:
    return Character(player_id=character["player_id"]).answers_to(member)


def _uses(campaign: Campaign, characters: list[Json]) -> tuple[set[str], set[str]]:
    """The keys that the characters' builds name, and those that their states name."""
    system = campaign.system
    builds = (system.build.model_validate(each["build"]) for each in characters)
    states = (system.state.model_validate(each["state"]) for each in characters)
    return {k for b in builds for k in b.uses()}, {k for s in states for k in s.uses()}


def _masked(campaign: Campaign, character: Json, masks: dict[str, str]) -> Json:
    state = rekeyed(campaign.system.state.model_validate(character["state"]), masks)
    return character | {"state": state.stored()}


def _history(member: Member, events: QuerySet[Event]) -> list[Json]:
    told = _grouped(records.FiledEvent, events.order_by("id"), "action_id")
    if not member.is_referee:
        for event in (event for group in told.values() for event in group):
            event["referee_detail"] = ""
    actions = Action.objects.filter(id__in=events.values("action_id")).order_by("id")
    grouped = _grouped(records.FiledAction, actions, "id")
    return [action | {"events": told[number]} for number, (action,) in grouped.items()]


def _columns(record: type[Record], model: type[Model]) -> list[str]:
    stored = {field.attname for field in model._meta.concrete_fields}
    return [name for name in record.model_fields if name in stored]


def _rows(record: type[Record], rows: QuerySet[Any], *more: str) -> list[Json]:
    return list(rows.values(*_columns(record, rows.model), *more))


def _grouped(record: type[Record], rows: QuerySet[Any], by: str) -> dict[Any, list[Json]]:
    groups = defaultdict(list)
    for row in _rows(record, rows, by):
        groups[row.pop(by)].append(row)
    return groups


def _only(model: Any, campaign: Campaign, column: str) -> Any:
    return model.objects.filter(campaign=campaign).values_list(column, flat=True).first()
