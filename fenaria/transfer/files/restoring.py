"""A campaign's file becomes a new campaign, in which only whoever imported it has a seat."""

import json
import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import Model

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Action, Event, Undo
from campaigns.library.models import LibraryEntry, Revision
from campaigns.models import Campaign, Member
from campaigns.quota import check_quota
from campaigns.rows import new_id
from campaigns.services import start_campaign
from campaigns.sessions.ledger.models import Award, Correction, Snapshot
from campaigns.sessions.models import GameSession
from campaigns.table.models import Beast, Encounter, StoredFight
from characters.gear.models import Stash
from characters.models import Character
from characters.profile.models import Portrait
from characters.profile.services.portraits import unfiled
from characters.rebuilds.models import Rebuild
from fenaria.inserting import Columns, insert_prepared, prepared
from fenaria.transfer.files.packed import Packed
from fenaria.transfer.files.records import ActionExport, AnyCharacter, AnyFile, EntryExport
from rules.records import Record

ID = re.compile(r'(?<=")[0-9a-f]{16}(?=")')
IMPORTED = EventKind("people.campaign_imported", "The campaign was imported from a file")


class SeatChoice(NamedTuple):
    """Where the importer sits: in one of the file's seats or, without an id, in a new one."""

    name: str
    id: str = ""


class Restorer:
    """Turns a file's records into rows of one campaign, under the ids that it is given.

    Only `write` needs a transaction. The slow work comes first, since SQLite has one writer.
    """

    def __init__(self, campaign: Campaign, ids: Mapping[str, str]) -> None:
        self.campaign, self.ids = campaign, ids
        self.tables: dict[type[Model], Packed] = defaultdict(Packed)
        self.past_entries: list[list[Any]] = []

    def renamed(self, record: Record) -> Columns:
        written = record.model_dump_json(exclude={"snapshots"})  # those are read one by one
        columns: Columns = json.loads(ID.sub(lambda old: self.ids.get(old[0], old[0]), written))
        return columns

    def add(self, model: type[Model], rows: Iterable[Record | Columns], **more: Any) -> None:
        more["campaign_id"] = self.campaign.id
        columns = (self.renamed(row) if isinstance(row, Record) else row for row in rows)
        self.tables[model].extend(prepared(model, (row | more for row in columns)))

    def history(self, steps: Iterable[ActionExport]) -> None:
        for place, step in enumerate(map(self.renamed, steps)):
            self.add(Action, [step], undo=Undo.NOBODY)
            self.add(Event, step["events"], action_id=place)

    def entry(self, exported: EntryExport[Any]) -> None:
        self.add(LibraryEntry, [exported], id=(row_id := new_id()), key=exported.definition.key)
        self.add(Revision, exported.revisions, entry_id=row_id)

    def character(self, exported: AnyCharacter) -> None:
        row, portrait = self.renamed(exported), new_id() if exported.image else ""
        self.add(Character, [row], portrait=portrait)
        add = partial(self.add, character_id=row["id"])
        if portrait:
            image = b64encode(unfiled(exported.image)).decode()
            add(Portrait, [{"id": portrait, "image": image}])
        add(Award, row["awards"])
        add(Correction, row["corrections"])
        add(Rebuild, filter(None, [row["rebuild"]]))
        sheet: Columns = {}
        for changed in map(self.renamed, exported.snapshots):
            sheet |= {name: part for name, part in changed.items() if part is not None}
            add(Snapshot, [sheet], entries=[self.past_entries[place] for place in sheet["entries"]])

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
        self.history(file.history)

    def write(self) -> None:
        events = self.tables.pop(Event, Packed())
        for model, rows in self.tables.items():
            insert_prepared(model, rows)
        # The campaign is locked or new, so its newest actions are these.
        newest = self.campaign.actions.order_by("-id").values_list("id", flat=True)
        numbers = sorted(newest[: len(self.tables[Action])])
        insert_prepared(
            Event, (each | {"action_id": numbers[each["action_id"]]} for each in events)
        )


def restore(
    file: AnyFile, owner: AbstractBaseUser, name: str, seat: SeatChoice, campaign_id: str = ""
) -> Campaign:
    """Given the same id twice, it makes one campaign."""
    house = file.house_rules.to_json()
    campaign = Campaign(id=campaign_id or new_id(), name=name, system_key=file.system, house=house)
    restorer = Restorer(campaign, {old: new_id() for old in file.ids})
    if not Campaign.objects.filter(id=campaign.id).exists():
        restorer.whole(file)
        check_quota(owner, adding=sum(rows.size for rows in restorer.tables.values()))
    with transaction.atomic():
        member = start_campaign(campaign, owner, seat.name, starter_pack=False)
        if restorer.tables and not campaign.actions.exists():
            campaign.entries.all().delete()
            restorer.write()
            campaign.restamp_library()
            _announce(_take_seat(member, restorer.ids[seat.id]) if seat.id else member)
    return member.campaign


def _take_seat(new: Member, seat_id: str) -> Member:
    """An owner who was at this table before sits where they sat, and plays what they played."""
    former = new.campaign.members.get(id=seat_id)
    former.user_id, former.role, former.is_owner = new.user_id, new.role, True
    new.delete()
    former.save()
    return former


@action(Who.OWNER, Undo.NOBODY)
def _announce(act: Act) -> None:
    act.log_event(IMPORTED())
