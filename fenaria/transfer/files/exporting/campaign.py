"""A campaign's file is written piece by piece, so that none is ever in memory at once."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from django.db import transaction
from pydantic_core import from_json, to_json

from campaigns.journal.selectors import visible_to
from campaigns.library.cache import library_of
from campaigns.library.models import Revision
from campaigns.models import Campaign, Member
from campaigns.sessions.ledger.models import Award, Correction, Snapshot
from campaigns.table.models import StoredFight
from characters.gear.models import Stash
from characters.profile.models import Portrait
from characters.rebuilds.models import Rebuild
from fenaria.games.imperial.models import TurnOrder
from fenaria.transfer.files import records
from fenaria.transfer.files.exporting import parts
from fenaria.transfer.files.exporting.rows import Json, grouped, split_by_owner, streamed
from rules.fenaria.belongings import Belongings
from rules.library import Entry
from rules.records import Record
from rules.rekeying import rekeyed

FEW = 50  # a chunk of rows that may each hold a portrait, a long story or a sheet's entries


def campaign_file(member: Member) -> Iterator[bytes]:
    with transaction.atomic():
        for place, (name, part) in enumerate(_contents(member).items()):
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
    campaign = parts.held_still(member)
    party = Party(campaign)
    stash = Belongings.model_validate(_only(Stash, campaign, "belongings") or {})
    carried = party.carried | {item.entry for item in stash.items}
    entries, masks = parts.readable(member, library_of(campaign).values(), party.built, carried)
    events = visible_to(member).order_by("action_id", "id")
    file = parts.heading("campaign", campaign, campaign.name) | {
        "house": campaign.house_rules.to_json(),
        "seats": streamed(records.SeatExport, campaign.members.order_by("joined", "id")),
        "characters": _characters(member, party, masks),
        "entries": _entries(member, entries),
        "sessions": streamed(records.SessionExport, campaign.sessions.all(), chunk=FEW),
        "stash": rekeyed(stash, masks).to_json() if stash != Belongings() else None,
        "history": parts.exported_history(
            member,
            streamed(records.ActionExport, parts.actions_of(events)),
            streamed(records.EventExport, events, "action_id"),
        ),
    }
    return file | _referee_only(campaign, party, file) if member.is_referee else file


class Party:
    """A campaign's characters in order, and their rows in other tables at one query a table."""

    def __init__(self, campaign: Campaign) -> None:
        self.rows = campaign.characters.order_by("created", "id")
        sheets = list(self.rows.values("id", "build", "state"))
        self.ids = [sheet["id"] for sheet in sheets]
        self.built, self.carried = parts.uses(campaign, sheets)

    def by_character(
        self, record: type[Record], model: Any, *order: str, **reading: Any
    ) -> Iterator[list[Json]]:
        rows = model.objects.filter(character__in=self.ids)
        rows = rows.order_by("character__created", "character_id", *order)
        return split_by_owner(
            streamed(record, rows, "character_id", **reading), "character_id", self.ids
        )


def _characters(member: Member, party: Party, masks: dict[str, str]) -> Iterator[Json]:
    for row, awards, portraits, corrections, rebuilds in zip(
        streamed(records.CharacterExport, party.rows, chunk=FEW),
        party.by_character(records.AwardExport, Award, "created", "id"),
        party.by_character(records.CharacterExport, Portrait, chunk=FEW),
        party.by_character(records.CorrectionExport, Correction, "created"),
        party.by_character(records.RebuildExport, Rebuild),
        strict=True,
    ):
        character = parts.exported_character(member, row, awards, portraits, masks)
        character["corrections"] = corrections
        if parts.answers_to(character, member):
            character["rebuild"] = rebuilds[0] if rebuilds else None
        yield character


def _entries(member: Member, entries: list[Entry]) -> Iterator[Json]:
    notes = dict(member.campaign.entries.exclude(note="").values_list("key", "note"))
    for entry in parts.exported_entries(entries, proposers=True):
        if member.is_referee or entry["definition"]["proposer"] == member.id:
            entry["note"] = notes.get(entry["definition"]["key"], "")
        yield entry


def _referee_only(campaign: Campaign, party: Party, file: Json) -> Json:
    """Past sheets are among this, since one may hold entries that are still hidden."""
    past = PastEntries()
    by_date = ("session__date", "session__created")
    sheets = party.by_character(
        records.SnapshotExport, Snapshot, *by_date, chunk=FEW, as_text="entries"
    )
    revisions = Revision.objects.filter(entry__campaign=campaign).order_by("entry__key", "replaced")
    earlier = dict(grouped(streamed(records.RevisionExport, revisions, "entry__key"), "entry__key"))
    return {
        "characters": (
            character | {"snapshots": [s | {"entries": past.places_of(s["entries"])} for s in own]}
            for character, own in zip(file["characters"], sheets, strict=True)
        ),
        "entries": (
            e | {"revisions": earlier.get(e["definition"]["key"], [])} for e in file["entries"]
        ),
        "past_entries": iter(past),  # after the characters, whose writing gathers them
        "bestiary": streamed(records.BeastExport, campaign.beasts.order_by("created", "id")),
        "encounters": streamed(records.EncounterExport, campaign.encounters.order_by("name")),
        "fight": _only(StoredFight, campaign, "state"),
        "turn_order": _only(TurnOrder, campaign, "order"),
    }


class PastEntries:
    """Each version of an entry that past sheets use, once: a year of them repeats a few."""

    def __init__(self) -> None:
        self.places: dict[bytes, int] = {}
        self.places_of = lru_cache(maxsize=1)(self._places_of)  # most sheets repeat the one before

    def _places_of(self, stored: str) -> list[int]:
        used = (to_json({"kind": kind, "definition": entry}) for kind, entry in from_json(stored))
        return [self.places.setdefault(entry, len(self.places)) for entry in used]

    def __iter__(self) -> Iterator[Json]:
        yield from map(from_json, self.places)


def _only(model: Any, campaign: Campaign, column: str) -> Any:
    return model.objects.filter(campaign=campaign).values_list(column, flat=True).first()
