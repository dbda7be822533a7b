"""NPCs in the turn order keep their numbers, and can be changed, hidden and laid open."""

import pytest

from campaigns.table.services.bestiary import save_beast, send_beast
from campaigns.table.services.fights import start_fight
from fenaria.games.imperial.scene import Scene
from fenaria.games.imperial.services import checks, fights
from rules.imperial.npcs import Npc
from tests.campaigns.table.fighting import at_table

GUARD = Npc(name="Guard", scores={"strength": 5, "melee": 4}, notes="Takes bribes")


@pytest.fixture
def ids(table):
    """Basalt, Wren, two Guards from the bestiary, and a Thug who is only a name."""
    referee = table.referee.member
    start_fight(referee)
    send_beast(referee, save_beast(referee, GUARD), 2)
    fights.add_npcs(referee, "Thug", 1, hidden=False)
    scene = Scene(referee)
    return {str(scene.name(each)): each.id for each in scene.fighters.values()}


def names(page):
    return [seat.select_one("b").text for seat in page.select("#order .seat")]


def tray_for(table, who, **typed):
    return at_table(table).press("Set up what is chosen", within="#attempt", who=who, **typed)


@pytest.mark.parametrize("name", ["Thug", "npc"])
def test_an_npc_that_is_only_a_name_keeps_the_dice_that_it_last_rolled(table, ids, name):
    who = ids.get(name, name)
    assert "3d6" in tray_for(table, who).part("#odds")
    tray_for(table, who).press("Roll", within="#attempt", number=6, rank=5)
    assert "6d10" in tray_for(table, who).part("#odds")
    assert "6d10" not in at_table(table, table.ana)


def test_one_npc_is_changed_in_the_order_and_the_rest_stay_as_they_were(table, ids):
    changes = table.campaign.changes
    form = at_table(table).follow("Change Guard 2")
    form.press("Save", {"score-melee": "6"})
    assert table.campaign.changes == changes
    assert "5d10+1" in tray_for(table, ids["Guard 2"], what="melee").part("#odds")
    assert "5d8" in tray_for(table, ids["Guard 1"], what="melee").part("#odds")
    assert table.campaign.beasts.get().npc == GUARD
    assert form.press("Save", {"score-melee": "1"}).status == 409

    renamed = at_table(table).follow("Change Thug").press("Save", name="Guard")
    assert names(renamed)[2:] == ["Guard 1", "Guard 2", "Guard 3"]
    assert names(renamed.press("Undo"))[-1] == "Thug"


def test_an_npc_that_slips_out_of_sight_comes_back_under_its_own_name(table, ids):
    page = at_table(table).press("Hide Guard 2")
    send_beast(table.referee.member, table.campaign.beasts.get().id)
    assert names(at_table(table, table.ana))[2:] == ["Guard 1", "Thug", "Guard 3"]
    page.press("Show Guard 2")
    assert names(at_table(table, table.ana))[2:] == ["Guard 1", "Guard 2", "Thug", "Guard 3"]


def test_revealed_numbers_give_players_its_counters_and_dice_but_not_its_notes(table, ids):
    referee, guard = table.referee.member, ids["Guard 1"]
    fights.count_for_npc(referee, guard, "Wounds", 2)
    assert "Wounds" not in at_table(table, table.ana).part(f"#seat-{guard}")
    page = at_table(table).press("Reveal numbers", within=f"#seat-{guard}")
    checks.make_check(referee, guard, "melee", checks.Terms())
    seen = at_table(table, table.ana)
    assert "Wounds 2" in seen.part(f"#seat-{guard}")
    assert ("5d8" in seen.part("#log"), "bribes" in seen.html) == (True, False)
    page.press("Hide numbers")
    assert "Wounds" not in at_table(table, table.ana).part(f"#seat-{guard}")
