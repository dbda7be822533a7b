"""Turning a file's records into rows."""

import json
import re
import time
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

from campaigns.core.faces import unused_colour
from campaigns.journal.documents import VERSION
from campaigns.journal.inserting import Columns, batch_size, insert_prepared, prepared
from campaigns.journal.models import Action, Event, Undo
from campaigns.library.models import LibraryEntry, Revision
from campaigns.models import Campaign, Member
from campaigns.rows import new_id
from campaigns.sessions.ledger.models import Award, Correction, Snapshot
from campaigns.sessions.models import GameSession, RecapNote
from campaigns.sessions.planning.models import PlanLine, PlannedSession
from campaigns.table.models import Beast, Encounter, StoredFight
from campaigns.table.talk.models import ChatMessage
from campaigns.world import models as world
from campaigns.world.pictures.models import Picture, PictureFile, Pin
from campaigns.world.pictures.resizing import SIDES
from characters.gear.models import Stash
from characters.models import Character
from characters.profile.models import Portrait
from characters.profile.services.portraits import thumbnail_from_file
from characters.rebuilds.models import Rebuild
from fenaria.transfer.files.checking_world import depths_of
from fenaria.transfer.files.packed import Packed
from fenaria.transfer.files.records import ActionExport, AnyCharacter, AnyFile, EntryExport
from fenaria.transfer.files.world_records import PageExport, PictureExport
from rules.records import Record

ID = re.compile(
    r"""(?<=")[0-9a-f]{16}(?="|\.[0-9a-z_-]+")  # a companion's is its owner's, a dot, and its own
    | (?<=[a-z]:)[0-9a-f]{16}(?=\]\]|\|)  # in a mention
    | (?<=T\d\d:\d\d\ )[0-9a-f]{16}(?=")  # the seat that answers a date""",
    re.VERBOSE,
)
TURN = 0.1  # seconds of writing. A tap is three transactions, and each may wait for one turn
PAUSE = 0.15  # longer than a waiting writer sleeps between its tries

Batch = tuple[type[Model], list[Columns]]


class Restorer:
    """Turns a file's records into rows of one campaign, under the ids that it is given.

    The slow work comes first, and only `write` touches the database.
    """

    def __init__(self, campaign: Campaign, ids: Mapping[str, str]) -> None:
        self.campaign, self.ids = campaign, ids
        self.tables: dict[type[Model], Packed] = defaultdict(Packed)
        self.past_entries: list[list[Any]] = []
        self.colours: list[str] = []

    def renamed(self, record: Record) -> Columns:
        written = record.model_dump_json(exclude={"snapshots", "images"})  # those are read apart
        columns: Columns = json.loads(ID.sub(lambda old: self.ids.get(old[0], old[0]), written))
        return columns

    def add(self, model: type[Model], rows: Iterable[Record | Columns], **more: Any) -> None:
        more["campaign_id"] = self.campaign.id
        columns = (self.renamed(row) if isinstance(row, Record) else row for row in rows)
        self.tables[model].extend(prepared(model, (row | more for row in columns)))

    def history(self, steps: Iterable[ActionExport]) -> None:
        for place, step in enumerate(map(self.renamed, steps)):
            self.add(Action, [step], undo=Undo.NOBODY, version=VERSION)
            self.add(Event, step["events"], action_id=place)

    def entry(self, exported: EntryExport[Any]) -> None:
        self.add(LibraryEntry, [exported], id=(row_id := new_id()), key=exported.definition.key)
        self.add(Revision, exported.revisions, entry_id=row_id)

    def character(self, exported: AnyCharacter) -> None:
        row, portrait = self.renamed(exported), new_id() if exported.image else ""
        if "colour" not in exported.model_fields_set:  # a file of version 1
            row["colour"] = unused_colour(self.colours)
        self.colours.append(row["colour"])
        self.add(Character, [row], portrait=portrait)
        add = partial(self.add, character_id=row["id"])
        if portrait:
            image = b64encode(thumbnail_from_file(exported.image)).decode()
            add(Portrait, [{"id": portrait, "image": image}])
        add(Award, row["awards"])
        add(Correction, row["corrections"])
        add(Rebuild, filter(None, [row["rebuild"]]))
        sheet: Columns = {}
        for changed in map(self.renamed, exported.snapshots):
            sheet |= {name: part for name, part in changed.items() if part is not None}
            add(Snapshot, [sheet], entries=[self.past_entries[place] for place in sheet["entries"]])

    def picture(self, exported: PictureExport) -> None:
        images = {size: b64decode(image) for size, image in exported.images.items()}
        file = {"id": new_id(), "campaign_id": self.campaign.id}
        self.tables[PictureFile].extend([file | dict.fromkeys(SIDES, b"") | images])
        self.add(Picture, [exported], file_id=file["id"])

    def pages(self, pages: Iterable[PageExport]) -> None:
        """Each comes after its parent, since the two may be written in different transactions."""
        depths = depths_of({page.id: page.parent_id for page in pages})
        levels: dict[int, Packed] = defaultdict(Packed)
        for page in pages:
            levels[depths[page.id]].extend([self.renamed(page)])
        for row in (row for depth in sorted(levels) for row in levels[depth]):
            self.add(world.Page, [row])
            self.add(world.Secret, row["secrets"], page_id=row["id"])
            self.add(world.Step, row["steps"], page_id=row["id"])
            self.add(world.Revision, row["revisions"], page_id=row["id"])

    def whole(self, file: AnyFile) -> None:
        self.add(Member, file.seats)
        self.add(GameSession, file.sessions)
        self.add(Beast, file.bestiary)
        self.add(Encounter, file.encounters)
        for entry in file.entries:
            self.entry(entry)
        past = map(self.renamed, file.past_entries)
        self.past_entries = [[entry["kind"], entry["definition"]] for entry in past]
        for character in file.characters:
            self.character(character)
        for model, column, record in (
            (Stash, "belongings", file.stash),
            (StoredFight, "state", file.fight),
        ):
            self.add(model, [{column: self.renamed(record)}] if record else [])
        self.tables[PictureFile] = Packed(compress=False)
        for picture in file.pictures:
            self.picture(picture)
        self.pages(file.pages)
        self.add(Pin, file.pins)
        self.add(ChatMessage, file.talk)
        self.add(PlannedSession, file.planned_sessions)
        self.add(PlanLine, file.plan)
        self.add(RecapNote, file.recap_notes)
        self.history(file.history)

    def write(self) -> None:
        """In short transactions, unless it is part of one, since SQLite has a single writer."""
        batches = self._batches()
        while _insert_for_a_turn(batches):
            if connection.vendor == "sqlite" and not connection.in_atomic_block:
                time.sleep(PAUSE)

    def _batches(self) -> Iterator[Batch]:
        """The rows to insert, table by table, each after the tables that it refers to."""
        events = self.tables.pop(Event, Packed())
        for model, rows in self.tables.items():
            yield from _in_batches(model, rows)
        # The campaign is locked or has nobody in it, so its newest actions are these.
        newest = self.campaign.actions.order_by("-id").values_list("id", flat=True)
        numbers = sorted(newest[: len(self.tables[Action])])
        yield from _in_batches(Event, (e | {"action_id": numbers[e["action_id"]]} for e in events))


def _in_batches(model: type[Model], rows: Iterable[Columns]) -> Iterator[Batch]:
    rows = iter(rows)
    while batch := list(islice(rows, batch_size(model))):
        yield model, batch


@transaction.atomic
def _insert_for_a_turn(batches: Iterator[Batch]) -> bool:
    """Return whether there may be more."""
    end = time.monotonic() + TURN
    for model, rows in batches:
        insert_prepared(model, rows)
        if time.monotonic() > end:
            return True
    return False
