"""A campaign's file becomes a new campaign, in which only whoever imported it has a seat."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import Model

from campaigns.founding import start_campaign
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Action, Event, Undo
from campaigns.library.models import LibraryEntry, Revision
from campaigns.models import Campaign, Member
from campaigns.rows import new_id
from campaigns.sessions.models import GameSession
from characters.advancement.models import Award, Correction, Snapshot
from characters.gear.models import Stash
from characters.homebrew.models import Rebuild
from characters.keeping.models import Portrait
from characters.keeping.portraits import shrunk
from characters.models import Character
from characters.play.imperial.models import TurnOrder
from characters.play.models import Beast, Encounter, StoredFight
from fenaria.transfer.files.records import AnyCharacter, AnyFile, FiledAction
from rules.messages import Message
from rules.records import Record

M = TypeVar("M", bound=Model)

ID = re.compile(r'(?<=")[0-9a-f]{16}(?=")')
BATCH = 500


class Restorer:
    """Writes a file's records as rows of one campaign, under the ids that it is given."""

    def __init__(self, campaign: Campaign, ids: Mapping[str, str]) -> None:
        self.campaign, self.ids = campaign, ids

    def renamed(self, stored: Any) -> Any:
        return json.loads(ID.sub(lambda old: self.ids.get(old[0], old[0]), json.dumps(stored)))

    def row(self, model: type[M], record: Record, **more: Any) -> M:
        columns = {field.attname for field in model._meta.concrete_fields}
        values = self.renamed(record.model_dump(mode="json", include=columns - more.keys()))
        if "campaign_id" in columns:
            values["campaign"] = self.campaign
        return model(**values, **more)

    def add(self, rows: Iterable[M], stamp: str = "") -> None:
        """`stamp` is a column that saving sets to now, and that must keep its own time."""
        if not (rows := list(rows)):
            return
        table = type(rows[0])._default_manager
        times = [getattr(row, stamp) for row in rows] if stamp else []
        table.bulk_create(rows, BATCH)
        if stamp:
            for row, time in zip(rows, times, strict=True):
                setattr(row, stamp, time)
            table.bulk_update(rows, [stamp], BATCH)

    def history(self, actions: Iterable[FiledAction]) -> None:
        steps = [(self.row(Action, each, undo=Undo.NOBODY), each.events) for each in actions]
        self.add(step for step, _ in steps)
        self.add(self.row(Event, event, action=step) for step, events in steps for event in events)

    def library(self, file: AnyFile) -> None:
        self.campaign.entries.all().delete()
        rows = [self.row(LibraryEntry, each, key=each.definition.key) for each in file.entries]
        self.add(rows)
        self.add(
            self.row(Revision, revision, entry=row)
            for row, each in zip(rows, file.entries, strict=True)
            for revision in each.revisions
        )
        self.campaign.restamp_library()

    def characters(self, filed: Iterable[AnyCharacter]) -> None:
        pairs = [(self.row(Character, each), each) for each in filed]
        portraits = []
        for row, each in pairs:
            if each.image:
                image = b64encode(shrunk(b64decode(each.image))).decode()
                portraits.append(Portrait(character=row, image=image))
                row.portrait = portraits[-1].id
        self.add((row for row, _ in pairs), stamp="created")
        self.add(portraits)
        self.add(self.row(Award, a, character=row) for row, c in pairs for a in c.awards)
        self.add(self.row(Correction, a, character=row) for row, c in pairs for a in c.corrections)
        self.add(self.row(Rebuild, c.rebuild, character=row) for row, c in pairs if c.rebuild)
        self.add(
            self.row(
                Snapshot,
                sheet,
                character=row,
                entries=self.renamed([[e.kind, e.definition.stored()] for e in sheet.entries]),
            )
            for row, each in pairs
            for sheet in each.snapshots
        )

    def table(self, file: AnyFile) -> None:
        self.add(self.row(Beast, each) for each in file.bestiary)
        self.add(self.row(Encounter, each) for each in file.encounters)
        for model, column, record in (
            (Stash, "belongings", file.stash),
            (StoredFight, "state", file.fight),
            (TurnOrder, "order", file.turn_order),
        ):
            if record:
                model(campaign=self.campaign, **{column: self.renamed(record.stored())}).save()


@transaction.atomic
def restore(file: AnyFile, owner: AbstractBaseUser, name: str, owners_name: str) -> Campaign:
    campaign = Campaign(name=name, system_key=file.system, house=file.house_rules.stored())
    seat = start_campaign(campaign, owner, owners_name, starter_pack=False)
    restorer = Restorer(campaign, {old: new_id() for old in file.ids})
    restorer.add((restorer.row(Member, each) for each in file.seats), stamp="joined")
    restorer.add(restorer.row(GameSession, each) for each in file.sessions)
    restorer.library(file)
    restorer.characters(file.characters)
    restorer.table(file)
    restorer.history(file.history)
    _announce(seat)
    return campaign


@action(Undo.NOBODY)
def _announce(act: Act) -> None:
    act.tell("people", Message("The campaign was imported from a file"))
