"""Try it: an unsaved entry, on any character, against any NPC."""

import re

import pytest

from campaigns.table.models import Beast
from rules.fenaria.build import Attributes, Build
from tests.cast import Table
from tests.queries import sql_sent
from tests.rules.cases import BANDIT
from tests.writing import begin

WREN = Build(species="human", attributes=Attributes(fight=1, body=2, ego=5, luck=2))


@pytest.fixture
def troll(prepared):
    prepared.wren = prepared.add(prepared.ana, "Wren", WREN)
    npc = BANDIT.replace(name="Cave troll", defense=60)
    return Beast.objects.create(campaign=prepared.campaign, definition=npc.to_json())


def test_it_shows_the_odds_the_mean_and_the_working_and_changes_nothing(prepared, troll):
    table = prepared
    editor = table.referee.get(table.url("from_recipe", "attack-spell"))
    whom = {"try-subject": table.wren.id, "try-opponent": troll.id}
    with sql_sent() as sent:
        page = editor.press("Try it", whom, name="Spark")
    assert not [sql for sql in sent if re.match("INSERT|UPDATE|DELETE", str(sql))]
    # 25 against 60: 36, 45, 46 and 56 twice each, 44 and 55 once, and a double 6 for 91.
    assert "Spark 31%, mean damage 6 4 Mana" in page.part("#trials")
    assert "Cave troll" in page.part("#trials")
    assert "Wren" in page.part("#trials")


def test_it_follows_each_edit_with_the_same_dice_until_it_is_tried_again(prepared, troll):
    editor = prepared.referee.get(prepared.url("from_recipe", "thrown-flask"))
    tried = editor.press("Try it", {"actions-0-1-amount": "20d100"})

    def dice(page):
        return re.search(r"dice [\d, ]+", page.part("#trials"))[0]

    edited = tried.press("Recalculate", {"actions-0-1-amount": "20d100 + 5"})
    assert "mean damage 1015" in edited
    assert dice(edited) == dice(tried) != dice(edited.press("Try it again"))
    assert "Finish its rules" in edited.press("Recalculate", {"actions-0-1-amount": "20d"})


def test_it_shows_what_holding_an_entry_changes_and_what_cannot_be_paid(prepared, troll):
    wren = {"try-subject": prepared.wren.id}
    page = prepared.referee.get(prepared.url("from_recipe", "armour")).press("Try it", wren)
    assert "Wren: Defense 10 → 25 · Movement 8 → 4" in page.part("#trials")
    assert "Being attacked" in page.part("#trials")
    editor = prepared.referee.get(prepared.url("from_recipe", "healing"))
    assert "Needs 99 Mana, but has 15." in editor.press("Try it", wren | {"actions-0-0-amount": 99})


def test_a_player_has_neither_the_bestiary_nor_other_peoples_drafts(prepared, troll):
    draft = prepared.add(prepared.bia, "Secret plan", status="draft")
    editor = prepared.ana.get(prepared.url("from_recipe", "attack-spell"))
    page = editor.press("Try it", {"try-opponent": troll.id, "try-subject": draft.id})
    assert "An ordinary foe" in page.part("#trials")
    assert "Cave troll" not in page.html
    assert "Secret plan" not in page.html


def test_it_needs_no_character_or_npc_in_the_imperial_system_either(db):
    table = Table("imperial")
    spell = begin(table.referee, table, "recipe:attack-spell", "Spark")
    assert re.search(
        r"Spark (over )?\d+%, mean damage \d", spell.editor.press("Try it").part("#trials")
    )
