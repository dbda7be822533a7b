"""What version 0.1.0 wrote of its two demos, in `format-1/`, opens as it stood.

`as-it-stood.json` is `standing` of each, as that version worked it out. Never write these again.
"""

import json
from pathlib import Path

import pytest

from campaigns.core.wording import render_message
from campaigns.journal.documents import upgrade
from campaigns.journal.services import undo
from campaigns.models import Campaign
from campaigns.sessions.ledger.snapshots import as_it_stood
from characters.selectors import characters_of
from fenaria.hosting.restoring import restore
from tests.cast import Person
from tests.fenaria.transfer.files import imported, numbers, party, sent

FOLDER = Path(__file__).with_name("format-1")
STOOD = json.loads((FOLDER / "as-it-stood.json").read_bytes())


def standing(campaign):
    past = [
        numbers(as_it_stood(snapshot, campaign))
        for character in characters_of(campaign)
        for snapshot in character.snapshots.order_by("session")
    ]
    history = [render_message(event.sentence) for event in campaign.events.order_by("id")]
    return json.loads(json.dumps({"party": party(campaign), "past": past, "history": history}))


@pytest.mark.parametrize("system", STOOD)
def test_a_campaigns_file_imports_whole(db, system):
    found = standing(imported(Person("Hana"), (FOLDER / f"{system}.campaign.json").read_bytes()))
    assert found["history"].pop() == "The campaign was imported from a file"
    assert found == STOOD[system]


@pytest.mark.parametrize("system", STOOD)
def test_a_characters_file_keeps_every_number(db, system):
    own = imported(Person("Hana"), (FOLDER / f"{system}.character.json").read_bytes())
    assert standing(own)["party"] == STOOD[system]["party"][:1]


def test_a_pack_brings_every_entry_as_it_was_written(table):
    pack = json.loads((FOLDER / "fenaria.pack.json").read_bytes())
    sent(table.referee, table.url("import_file"), pack).press("Import")
    written = [upgrade("entry", entry["definition"], 1) for entry in pack["entries"]]
    assert [table.library[entry["key"]].to_json() for entry in written] == written


def test_a_backup_restores_whole_and_its_actions_can_still_be_undone(transactional_db):
    restore(FOLDER / "backup.zip", replace=False)
    assert {each.system_key: standing(each) for each in Campaign.objects.all()} == STOOD

    campaign = Campaign.objects.get(system_key="imperial")
    ending = campaign.events.filter(topic="xp").latest("id").action_id
    undo(campaign.members.get(is_owner=True), ending)
    assert campaign.sessions.count() == 1

    campaign = Campaign.objects.get(system_key="fenaria")
    assert campaign.characters.get(name="Brisa").sheet.state.damage == 12
    undo(campaign.members.get(is_owner=True), campaign.actions.latest("id").id)
    assert campaign.characters.get(name="Brisa").sheet.state.damage == 0
