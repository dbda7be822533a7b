"""Stored JSON from an earlier version reaches today's shape, wherever it is kept."""

from contextlib import suppress
from pathlib import Path

import pytest
from django.apps import apps
from django.db import models
from django.db.migrations.loader import MigrationLoader

from campaigns.journal import changes, documents
from campaigns.journal.changes import change_of, reverted, upgraded
from campaigns.journal.documents import ROWS, VERSION, Step, added, upgrade
from campaigns.journal.models import Undo
from campaigns.journal.services import redo, undo
from campaigns.journal.upgrading import upgrade_rows
from campaigns.library.models import LibraryEntry, Revision
from campaigns.models import Campaign
from campaigns.rows import Row
from campaigns.sessions.ledger.models import Snapshot
from characters.models import Character
from fenaria.hosting.restoring import restore
from rules.fenaria.attempts import Attempt
from rules.imperial.checks import SkillRoll
from rules.messages import Refusal

RELEASED = Path(__file__).parents[2] / "fenaria/released-site/site.backup.zip"
NEXT = VERSION + 1


def count_for_quantity(item):
    return {"count" if name == "quantity" else name: value for name, value in item.items()}


@pytest.fixture
def next_version(monkeypatch):
    """In which an item's quantity is renamed, and items and entries each gain a field."""
    steps = [
        Step(NEXT, "belongings", "items.*", count_for_quantity),
        Step(NEXT, "belongings", "items.*", added("weight", note="")),
        Step(NEXT, "entry", "", added("key", icon="")),
    ]
    monkeypatch.setattr(documents, "STEPS", [*documents.STEPS, *steps])
    for module in (documents, changes):
        monkeypatch.setattr(module, "VERSION", NEXT)


def carrying(**quantities):
    items = [{"id": id, "weight": "1", "quantity": n} for id, n in quantities.items()]
    return {"state": {"damage": 0, "belongings": {"money": "4", "items": items}}}


@pytest.mark.parametrize("after", [carrying(rope=3), carrying(rope=1, lamp=1), carrying()])
def test_a_change_journalled_before_a_field_was_added_or_renamed_is_still_undone(
    next_version, after
):
    before = carrying(rope=1)
    change = upgraded(change_of(Character, "id", before, after), VERSION)
    was, now = (upgrade("characters.character", row, VERSION) for row in (before, after))
    assert reverted(now, change) == was
    assert was["state"]["belongings"]["items"] == [
        {"id": "rope", "weight": "1", "count": 1, "note": ""}
    ]


def test_the_same_steps_reach_rows_snapshots_and_revisions(prepared, next_version):
    entry = LibraryEntry.objects.get(key="facao")
    Revision.objects.create(entry=entry, definition=entry.definition)
    Character.objects.update(**carrying(rope=2))
    Snapshot.objects.create(
        character=prepared.brisa,
        session=prepared.award({}),
        xp=0,
        build={},
        house={},
        entries=[[entry.kind, entry.definition]],
        **carrying(rope=2),
    )
    upgrade_rows(apps, NEXT)

    snapshot = Snapshot.objects.get()
    for row in (snapshot, *Character.objects.all()):
        assert row.state["belongings"]["items"][0]["count"] == 2
    entries = [row.definition for row in (Revision.objects.get(), *LibraryEntry.objects.all())]
    assert {each["icon"] for each in (snapshot.entries[0][1], *entries)} == {""}


def test_the_same_steps_reach_a_file_and_leave_a_malformed_one_for_validation(next_version):
    event = {"topic": "xp", "message": "A note", "secret": True, "reader_id": "ana"}
    file = {"characters": [carrying(rope=2), 7], "history": [{"events": [event]}], "stash": "?"}
    new = upgrade("file", file, 1)
    assert new["characters"][0]["state"]["belongings"]["items"][0]["count"] == 2
    assert (new["characters"][1], new["stash"]) == (7, "?")
    assert new["history"][0]["events"] == [
        {
            "topic": "xp",
            "secret": True,
            "kind": "verbatim",
            "data": {"sentence": "A note"},
            "readers": ["ana"],
        }
    ]


def test_every_json_column_of_a_row_is_on_the_upgrade_path_or_holds_no_record():
    columns = {
        f"{model._meta.label_lower}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if issubclass(model, Row) and isinstance(field, models.JSONField)
    }
    upgraded = {f"{label}.{path.partition('.')[0]}" for label in ROWS for path in ROWS[label]}
    assert upgraded <= columns
    assert columns - upgraded == {
        *("campaigns.campaign.private_changes", "campaigns.campaign.model_stamps"),
        "campaigns.member.bookmarks",
        *(f"planning.plannedsession.{name}" for name in ("times", "skipped", "answers")),
        "play.encounter.counts",
        *("talk.chatmessage.dice", "talk.chatmessage.items", "talk.chatmessage.readers"),
        *(f"world.page.{name}" for name in ("aliases", "tags", "reward_items")),
        *(f"world.{name}.readers" for name in ("page", "secret", "revision")),
    }


def test_the_current_version_has_its_migration():
    names = [name for app, name in MigrationLoader(None).graph.nodes if app == "journal"]
    assert any(name.endswith(f"documents_version_{VERSION}") for name in names)


def stored_records(campaign):
    system = campaign.system
    for row in (*campaign.characters.all(), *Snapshot.objects.filter(session__campaign=campaign)):
        yield from ((system.build, row.build), (system.state, row.state))
    for row in campaign.entries.all():
        yield system.kinds[row.kind], row.definition
    for row in Snapshot.objects.filter(session__campaign=campaign):
        yield system.house_rules, row.house
    yield campaign.game.table.fight, campaign.fight.state
    for row in campaign.rolls.all():
        yield {"fenaria": Attempt, "imperial": SkillRoll}[campaign.system_key], row.definition
    for row in campaign.beasts.all():
        yield system.npc, row.definition


def test_released_documents_are_upgraded_to_exactly_what_is_written_today(transactional_db):
    """Fails when a record gains a field that no step adds, which would jam old actions' Undo."""
    restore(RELEASED, replace=False)
    for campaign in Campaign.objects.filter(fight__isnull=False):
        for record, stored in stored_records(campaign):
            assert record.model_validate(stored).to_json() == stored
    assert Campaign.objects.filter(fight__isnull=False).count() == 2


def test_a_released_campaign_is_undone_action_by_action_and_redone_to_where_it_stood(
    transactional_db,
):
    restore(RELEASED, replace=False)

    def rows():
        labels = [label for label in ROWS if label != "campaigns.campaign"]
        return [list(apps.get_model(label).objects.order_by("id").values()) for label in labels]

    stood = rows()
    for campaign in Campaign.objects.filter(name__startswith="Road"):
        owner = campaign.members.get(is_owner=True)
        undoable = campaign.actions.filter(undone=False).exclude(undo=Undo.NOBODY)
        undone = []
        for action_id in list(undoable.order_by("-id").values_list("id", flat=True)):
            with suppress(Refusal):  # something that can never be undone rests on it
                undo(owner, action_id)
                undone.append(action_id)
        assert len(undone) > 50
        for action_id in reversed(undone):
            redo(owner, action_id)
        assert rows() == stood
