import pytest

from campaigns.library.services.entries import save_entry
from characters.gear.selectors import PartyStash
from tests.campaigns.world.writing import public, read, undo_last, write
from tests.cast import Table
from tests.queries import sql_sent


def test_the_party_ticks_the_steps_that_it_knows_of_and_home_counts_them(table):
    quest = public(table, "Cargo", kind="quest", party_edits="on")
    write(table, table.referee, "Ambush", kind="quest")
    for text, hidden in (("Load", ""), ("Betray", "on"), ("Cross", "")):
        read(table.referee, quest).press("Add the step", text=text, hidden=hidden)
    page = read(table.ana, quest)
    page.press("Tick: Load")
    assert "Betray" not in page.press("Tick: Load").html
    assert table.bia.get(table.url("party")).part("#quests") == "Open quests Cargo 1 of 2 done"
    assert table.ana.post(table.url("tick_step", quest.steps.get(hidden=True))).status == 404

    read(table.referee, quest).press("Reveal: Betray")
    moved = read(table.ana, quest).follow("Edit: Cross").press("Move it one earlier")
    assert [each.text for each in moved.select(".what")] == ["Load", "Cross", "Betray"]
    assert "Failed" in moved.press("Mark as failed").part("#hero")
    assert "Open quests" not in table.bia.get(table.url("party"))


@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_a_reward_is_paid_once_in_one_step_and_undone_in_one(db, system):
    table, gear = Table(system), "fang"
    here, absent = (table.add(None, name, status="draft") for name in ("Mel", "Gil"))
    table.campaign.characters.update(status="active")
    item = table.campaign.system.kinds["item"]
    save_entry(table.referee.member, item(key=gear, name="Moonfang", hidden=True))
    quest = public(table, "Cargo", kind="quest")
    form = read(table.referee, quest).follow("Set a reward")
    page = form.press("Save", xp="5", money="2,50", things="2x moonfang\nA map", shown="on")
    assert "2 × something unrevealed A map" in read(table.ana, quest).part("#reward")

    assert "Paid" in page.press("Pay the reward", among=[here.id])
    assert "paid already" in page.press("Pay the reward")
    stash = PartyStash(table.campaign).belongings
    assert [table.reload(each).xp for each in (here, absent)] == [5, 0]
    assert [(item.entry or item.name, item.quantity) for item in stash.items] == [
        (gear, 2),
        ("A map", 1),
    ]
    assert stash.money == (2.5 if "money" in form.form("Save")[1] else 0)
    assert "Cargo" in table.ana.get(table.url("xp", here))

    undo_last(table.referee)
    assert (table.reload(here).xp, PartyStash(table.campaign).belongings.items) == (0, ())
    assert "Under way" in read(table.referee, quest).part("#hero")


def test_paying_a_larger_party_takes_no_more_queries(prepared):
    table, counts = prepared, []
    for party in ([table.brisa.id], [table.brisa.id, table.ilse.id]):
        quest = public(table, f"Cargo {len(party)}", kind="quest")
        page = read(table.referee, quest).follow("Set a reward").press("Save", xp="5")
        with sql_sent() as sent:
            assert "Paid" in page.press("Pay the reward", among=party)
        counts.append(len(sent))
    assert counts[1] <= counts[0]


def test_a_changed_reward_is_not_paid_and_a_hidden_quest_is_not_named(prepared):
    table, quest = prepared, write(prepared, prepared.referee, "Regicide", kind="quest")
    stale = read(table.referee, quest).follow("Set a reward").press("Save", xp="5")
    fresh = stale.follow("Change the reward").press("Save", xp="7")
    assert "The reward has changed" in stale.press("Pay the reward")
    assert "Choose from the characters" in fresh.press("Pay the reward", among=[])
    fresh.press("Pay the reward")
    assert table.reload(table.brisa).xp == 7
    for address in (table.url("history"), table.url("xp", table.brisa), table.url("ledger")):
        assert "Regicide" not in table.ana.get(address).html
