"""A campaign's file is written piece by piece, so that none is ever in memory at once."""

from base64 import b64decode
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any
from zipfile import ZIP_STORED, ZipFile

from pydantic_core import to_json

from campaigns.journal.models import Event
from campaigns.library.cache import library_of
from campaigns.library.models import Revision
from campaigns.models import Campaign, Member
from campaigns.sessions.ledger.models import Award, Correction, Snapshot
from campaigns.table.models import StoredFight
from campaigns.world.pictures.models import Pin
from campaigns.world.pictures.resizing import SIDES
from characters.gear.models import Stash
from characters.profile.models import Portrait
from characters.rebuilds.models import Rebuild
from characters.services.masks import Masks
from fenaria.transfer.files import planning_records, records
from fenaria.transfer.files.archives import DOCUMENT
from fenaria.transfer.files.exporting import parts
from fenaria.transfer.files.exporting.past_sheets import DOCUMENTS, PastSheets
from fenaria.transfer.files.exporting.rows import Json, grouped, split_by_owner, streamed
from fenaria.transfer.files.exporting.talk import exported_talk
from fenaria.transfer.files.exporting.texts import with_texts
from fenaria.transfer.files.exporting.world import SeenWorld
from fenaria.transfer.files.world_records import PinExport
from fenaria.transfer.zips import new_zip
from rules.belongings import Belongings
from rules.library import Entry
from rules.records import Record

FEW = 50  # a chunk of rows that may each hold a portrait, a long story or a sheet's entries


def campaign_file(member: Member) -> Iterator[bytes]:
    return new_zip(partial(_fill, member))


def _fill(member: Member, archive: ZipFile) -> None:
    with parts.one_moment(member):
        world, paths = SeenWorld(member), defaultdict[str, Json](dict)
        for picture_id, size, image in world.images(*SIDES):
            paths[picture_id][size] = _picture_path(f"{picture_id}-{size}")
            archive.writestr(paths[picture_id][size], image, ZIP_STORED)
        contents = _contents(member) | _between_evenings(world, paths)
        if not member.is_referee:
            contents = with_texts(contents, world.redacted)
        with archive.open(DOCUMENT, "w", force_zip64=True) as document:
            document.writelines(_json_pieces(contents))
        portraits = Portrait.objects.filter(character__campaign=member.campaign)
        for portrait_id, portrait in portraits.values_list("id", "image").iterator(FEW):
            archive.writestr(_picture_path(portrait_id), b64decode(portrait), ZIP_STORED)


def _picture_path(name: str) -> str:
    return f"pictures/{name}.webp" if name else ""


def _json_pieces(contents: Json) -> Iterator[bytes]:
    for place, (name, part) in enumerate(contents.items()):
        yield (b"," if place else b"{") + to_json(name) + b":"
        if isinstance(part, Iterator):
            yield b"["
            yield from ((b"," if n else b"") + to_json(row) for n, row in enumerate(part))
            yield b"]"
        else:
            yield to_json(part)
    yield b"}"


def _contents(member: Member) -> Json:
    """Its long parts are iterators, which read the database as they are written."""
    campaign = member.campaign
    party = Party(campaign)
    stash = Belongings.model_validate(_only(Stash, campaign, "belongings") or {})
    held = party.uses.held | {item.entry for item in stash.items}
    masks = parts.masks_for(member, party.uses._replace(held=held))
    stash = masks.belongings(stash) if masks else stash
    entries = parts.readable(library_of(campaign).values(), masks)
    file = parts.heading("campaign", campaign, campaign.name) | {
        "pitch": campaign.pitch,
        "emblem": campaign.emblem,
        "colour": campaign.colour,
        "house": parts.exported_house_rules(campaign, masks),
        "seats": streamed(records.SeatExport, campaign.members.order_by("joined", "id")),
        "characters": _characters(member, party, masks),
        "entries": _entries(member, entries),
        "sessions": streamed(records.SessionExport, campaign.sessions.all(), chunk=FEW),
        "stash": stash.to_json() if stash != Belongings() else None,
        "history": parts.exported_history(member, Event.objects.visible_to(member)),
        "talk": exported_talk(member, masks),
    }
    return file | _referee_only(campaign, party, file) if member.is_referee else file


def _between_evenings(world: SeenWorld, paths: Mapping[str, Json]) -> Json:
    campaign = world.member.campaign
    planned = campaign.planned_sessions.order_by("changed", "id")
    return {
        "pages": world.pages(revisions=True),
        "pictures": [row | {"paths": paths[id]} for id, row in world.pictures.items()],
        "pins": streamed(PinExport, Pin.objects.visible_to(world.member).order_by("created", "id")),
        "planned_sessions": streamed(planning_records.PlannedSessionExport, planned),
        "recap_notes": streamed(planning_records.RecapNoteExport, campaign.recap_notes.all()),
    }


class Party:
    """A campaign's characters in order, and their rows in other tables at one query a table."""

    def __init__(self, campaign: Campaign) -> None:
        self.rows = campaign.characters.order_by("created", "id")
        sheets = list(self.rows.values("id", "build", "state"))
        self.ids = [sheet["id"] for sheet in sheets]
        self.uses = parts.uses(campaign, sheets)

    def by_character(
        self, record: type[Record], model: Any, *order: str, **reading: Any
    ) -> Iterator[list[Json]]:
        rows = model.objects.filter(character__in=self.ids)
        rows = rows.order_by("character__created", "character_id", *order)
        return split_by_owner(
            streamed(record, rows, "character_id", **reading), "character_id", self.ids
        )


def _characters(member: Member, party: Party, masks: Masks | None) -> Iterator[Json]:
    for row, awards, corrections, rebuilds in zip(
        streamed(records.CharacterExport, party.rows, "portrait", chunk=FEW),
        party.by_character(records.AwardExport, Award, "created", "id"),
        party.by_character(records.CorrectionExport, Correction, "created"),
        party.by_character(records.RebuildExport, Rebuild),
        strict=True,
    ):
        character = parts.exported_character(member, row, awards, masks)
        character["picture"] = _picture_path(character.pop("portrait"))
        character["corrections"] = corrections
        if rebuilds and parts.answers_to(character, member):
            build = parts.exported_build(member, rebuilds[0]["build"], masks)
            character["rebuild"] = rebuilds[0] | {"build": build}
        yield character


def _entries(member: Member, entries: list[Entry]) -> Iterator[Json]:
    notes = dict(member.campaign.entries.exclude(note="").values_list("key", "note"))
    for entry in parts.exported_entries(entries, proposers=True):
        if member.is_referee or entry["definition"]["proposer"] == member.id:
            entry["note"] = notes.get(entry["definition"]["key"], "")
        yield entry


def _referee_only(campaign: Campaign, party: Party, file: Json) -> Json:
    """Past sheets are among this, since one may hold entries that are still hidden."""
    past = PastSheets()
    by_date = ("session__date", "session__created")
    sheets = party.by_character(
        records.SnapshotExport, Snapshot, *by_date, chunk=FEW, as_text=DOCUMENTS
    )
    revisions = Revision.objects.filter(entry__campaign=campaign).order_by("entry__key", "replaced")
    earlier = dict(grouped(streamed(records.RevisionExport, revisions, "entry__key"), "entry__key"))
    return {
        "characters": (
            character | {"snapshots": list(past.changes(own))}
            for character, own in zip(file["characters"], sheets, strict=True)
        ),
        "entries": (
            e | {"revisions": earlier.get(e["definition"]["key"], [])} for e in file["entries"]
        ),
        "past_entries": past.entries(),  # after the characters, whose writing gathers them
        "bestiary": streamed(records.BeastExport, campaign.beasts.order_by("created", "id")),
        "encounters": streamed(records.EncounterExport, campaign.encounters.order_by("name")),
        "fight": _only(StoredFight, campaign, "state"),
        "plan": streamed(planning_records.PlanLineExport, campaign.plan_lines.all()),
    }


def _only(model: Any, campaign: Campaign, column: str) -> Any:
    return model.objects.filter(campaign=campaign).values_list(column, flat=True).first()
