import pytest

from campaigns.library.services.entries import save_entry
from campaigns.table.models import Beast
from campaigns.table.services.bestiary import delete_beast, save_beast, save_encounter
from rules.fenaria.entries import Resource
from rules.fenaria.state import Wounds
from tests.campaigns.table.fighting import BANDIT, CAPTAIN, log, order
from tests.cast import Table
from tests.rules.cases import LIBRARY

NUMBERS = {"attack": 10, "defense": 20, "damage_cycle": 20, "movement": 8, "vitality": 3}


@pytest.fixture
def beasts(party):
    return [save_beast(party.referee.member, npc) for npc in (CAPTAIN, BANDIT)]


def test_four_bandits_are_written_and_sent_in_one_step_and_more_can_follow(party):
    page = party.referee.get(party.url("table")).follow("New NPC")
    page = page.press("Save and add to the fight", NUMBERS, name="Bandit", count="4")
    page.press("Add", within="#send", count="1")
    assert [name for name in order(party) if "Bandit" in name] == [
        f"Bandit {n}" for n in range(1, 6)
    ]
    assert "at most 40" in page.press("Add", within="#send", count="36")


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"name": " bandít"}, "already has"),
        ({"attack": "lots"}, "whole number"),
        ({"defense": "10000"}, "9999"),
        ({"name": "a\x00b"}, "Null"),
    ],
)
def test_a_slip_is_explained_and_the_rest_is_kept(party, beasts, typed, error):
    page = party.referee.get(party.url("new_beast"))
    page = page.press("Save", NUMBERS | {"name": "Wolf", "notes": "Lame"} | typed)
    assert (page.status, page.part("textarea")) == (422, "Lame")
    assert error in page.part(".error")


def test_a_stale_tab_overwrites_no_npc(party, beasts):
    page = party.referee.get(party.url("edit_beast", beasts[1]))
    page.press("Save", attack="12")
    conflict = page.press("Save", attack="14")
    assert (conflict.status, Beast.objects.get(id=beasts[1]).npc.attack) == (409, 12)
    conflict.press("Keep mine")
    assert Beast.objects.get(id=beasts[1]).npc.attack == 14


def test_an_encounter_is_prepared_forecast_and_run_without_the_players_knowing(party, beasts):
    page = party.referee.get(party.url("bestiary")).follow("New encounter")
    assert page.press("Save", name="Ambush").status == 422
    page = page.press("Save", {beasts[0]: "1", beasts[1]: "4"}, name="Ambush")
    assert "Captain, Bandit × 4" in page
    page = page.follow("Play the fights")
    assert "1000 fights" in page.part("#method")
    assert [row.th.text.strip() for row in page.select("#risks tbody tr")] == [
        *("Brisa", "Conceição", "Ilse", "Bruk")
    ]
    alone = party.referee.get(page.path, {"who": party.ilse.id})
    assert alone.part("#wins") == "The party wins 0% ± 1"
    assert log(party.ana) == []
    page.press("Run")
    assert order(party)[2:5] == ["Captain", "Brisa", "Bandit 1"]


def test_an_encounter_outlives_its_deleted_npcs(party, beasts):
    encounter = save_encounter(party.referee.member, "Duel", {beasts[0]: 1})
    delete_beast(party.referee.member, beasts[0])
    page = party.referee.get(party.url("forecast", encounter))
    assert "needs at least one NPC" in page
    assert "no longer in the bestiary" in page.press("Run")


def test_another_campaigns_npcs_are_out_of_reach(party, beasts):
    other = Table(name="Elsewhere")
    assert other.referee.get(other.url("edit_beast", beasts[0])).status == 404
    assert (
        other.referee.post(other.url("add_npcs"), {"beast_id": beasts[0], "count": 1}).status == 422
    )


def test_undoing_save_and_add_leaves_the_npc_in_the_bestiary(party):
    page = party.referee.get(party.url("new_beast"))
    page = page.press("Save and add to the fight", NUMBERS, name="Wolf", notes="Lame")
    assert page.press("Undo").part("h1") == "Table"
    assert Beast.objects.get().npc.notes == "Lame"


def test_npcs_and_encounters_are_listed_as_people_sort_them(party):
    names = ["Águia", "goblin 2", "Goblin 10", "Zumbi"]
    for name in reversed(names):
        beast = save_beast(party.referee.member, BANDIT.replace(name=name))
        save_encounter(party.referee.member, name, {beast: 1})
    for route, selector, prefix in (
        ("bestiary", "#beasts b", ""),
        ("bestiary", "#encounters b", ""),
        ("new_encounter", "#encounter b", ""),
        ("table", "#send-beast option", ""),
        ("table", "#foes [action*=encounters] button", "Run "),
    ):
        listed = party.referee.get(party.url(route)).select(selector)
        assert [each.text.removeprefix(prefix) for each in listed] == names


def test_an_npc_has_a_side_an_emblem_and_any_entry_and_an_edit_keeps_them(party):
    party.write(*(LIBRARY[key] for key in ("mana", "fire-bolt", "chain-mail")))
    party.write(Resource(key="rage", name="Rage", everyone=False, hidden=True))
    typed = {"side": "ally", "emblem": "owl", "holds": ["fire-bolt", "chain-mail"]}
    typed |= {"name": "Witch", "score-mana": "12", "score-rage": "3"}
    page = party.referee.get(party.url("new_beast")).press("Save", NUMBERS | typed)
    assert "Chain mail Fire Bolt Rage" in page.part("#beasts")

    witch = Beast.objects.get().npc
    bearer = witch.bearer(Wounds(), party.library, party.campaign.house_rules)
    assert (witch.side, witch.emblem) == ("ally", "owl")
    assert (bearer["defense"], bearer["mana"], bearer["rage"]) == (35, 12, 3)

    save_entry(party.referee.member, party.library["chain-mail"].replace(status="retired"))
    stale = page.follow("Witch")
    stale.press("Save", notes="Kind")
    assert Beast.objects.get().npc == witch.replace(notes="Kind")
    assert "Mana, as saved 12" in party.referee.get(stale.path).press(
        "Save", {"score-mana": "1", "version": "old"}
    )
    assert stale.press("Save", holds=["nothing"]).status == 422


def test_an_npc_keeps_a_weapon_that_became_armour_without_counting_it_twice(party):
    npc = BANDIT.replace(weapon="chain-mail")
    party.write(LIBRARY["chain-mail"])
    beast = save_beast(party.referee.member, npc)
    party.referee.get(party.url("edit_beast", beast)).press("Save")
    assert Beast.objects.get().npc == npc
    bearer = npc.bearer(Wounds(), party.library, party.campaign.house_rules)
    assert (bearer["defense"], bearer.weapons) == (npc.defense, [])


def test_the_forecast_counts_allies_and_says_what_it_leaves_out(party):
    party.write(*(LIBRARY[key] for key in ("backstab", "healing-draught")))
    referee = party.referee.member
    rat = save_beast(referee, BANDIT.replace(holds=["backstab", "healing-draught"]))
    giant = BANDIT.replace(name="Giant", side="ally", attack=900, defense=900, movement=90)
    counts = {save_beast(referee, giant): 1}
    friendly = save_encounter(referee, "Picnic", counts)
    assert "nothing to forecast" in party.referee.get(party.url("forecast", friendly))
    fight = save_encounter(referee, "Rescue", counts | {rat: 1})
    page = party.referee.get(party.url("forecast", fight), {"who": party.ilse.id})
    assert "The party wins over 99%" in page.part("#wins")
    assert all(each in page.part("#left-out") for each in ("Healing draught", "unaware target"))
