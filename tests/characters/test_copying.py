from random import Random

import pytest

from campaigns.journal.actions import Who, action
from campaigns.library.cache import library_of
from campaigns.library.services import entries
from campaigns.library.services.entry_import import import_entries
from campaigns.library.services.storing import store_entries
from campaigns.models import Campaign
from campaigns.services import personal_seat
from characters.models import Character
from characters.selectors import character_of
from characters.services.copying import copy_character
from rules.effects import Grant, Invert
from rules.fenaria.entries import CustomValue, Extension, Species
from rules.fenaria.house_rules import HouseRules
from rules.kinds import Formula
from rules.messages import Refusal
from tests import salt_road
from tests.cast import Table
from tests.fenaria.transfer.files import downloaded, sent
from tests.games import SYSTEMS
from tests.salt_road import build, modify


@action(Who.PLAYER)
def copy_in(act, original):
    return copy_character(act, original, act.member.id).id


@action(Who.PLAYER)
def edit(act, key, **changes):
    store_entries(act, library_of(act.campaign)[key].replace(**changes))


def copied(seat, original):
    copy_id = copy_in(seat, character_of(original.campaign, original.id))
    return character_of(seat.campaign, copy_id)


def kept_by_ana(table, character):
    return copied(personal_seat(table.ana.user, table.campaign.system), table.reload(character))


@pytest.fixture
def elsewhere(db):
    return Table(name="Elsewhere")


def test_a_copy_does_not_apply_its_species_again(table, elsewhere):
    ox = table.add(table.ana, "Touro", build("ox", "3/3/3/1"))
    assert copied(elsewhere.referee.member, ox).sheet["body"] == 5


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_character_keeps_its_numbers_even_if_every_key_has_to_change(db, system):
    table = Table(system.key)
    blank = table.add(table.ana, "Blank", status="draft")
    for seed in range(3):
        hero = table.add(table.ana, "Hero", system.surprise(table.sheet(blank), Random(seed)))
        for key in table.sheet(hero).uses():
            edit(table.referee.member, key, description="As we play it")
        sheet, copy = table.sheet(hero), kept_by_ana(table, hero).sheet
        assert copy.uses().isdisjoint(sheet.uses())
        assert (copy.changes_since(sheet), copy.problems, copy.summary) == ([], [], sheet.summary)


def test_a_players_copy_grants_nothing(prepared, elsewhere):
    table = prepared
    favoured = salt_road.ILSE.replace(overrides={"attack": 99}, waived={"points": 5})
    ilse = table.add(table.bia, "Ilse", favoured)
    table.award({ilse: 7})

    copy = copied(elsewhere.ana.member, table.reload(ilse))
    assert (copy.xp, copy.claimed_xp, copy.sheet["attack"]) == (0, 7, 5)
    assert (copy.sheet.build.waived, copy.sheet.build.picks[0].confirmed) == ({}, False)
    herb_lore = elsewhere.library["herb-lore"]
    assert (herb_lore.status, herb_lore.proposer) == ("proposed", elsewhere.ana.seat_id)


def test_a_table_plays_by_its_own_entry_of_the_same_name(table, elsewhere):
    table.write(
        Species(key="owl", name="Coruja-pálida", effects=(Grant(entry="hoot"),)),
        Extension(key="hoot", name="Hoot"),
    )
    elsewhere.write(Species(key="theirs", name="CORUJA-PALIDA", effects=modify(luck=4)))
    before = set(elsewhere.library)
    owl = table.add(table.ana, "Suindara", build("owl", "3/3/3/1"))
    assert copied(elsewhere.ana.member, owl).sheet["luck"] == 5
    assert set(elsewhere.library) == before


def test_a_hidden_entry_is_not_reached_by_its_key(prepared, elsewhere):
    elsewhere.write(Species(key="otter", name="River god", hidden=True, effects=modify(body=50)))
    copy = copied(elsewhere.ana.member, prepared.reload(prepared.brisa))
    assert (copy.sheet.species.name, copy.sheet["body"]) == ("Otter", 2)  # still a proposal
    assert elsewhere.library["otter"].name == "River god"


def test_what_was_hidden_from_a_player_does_not_leave_with_them(prepared):
    table = prepared
    edit(table.referee.member, "swimming", hidden=True, description="The river is alive")
    copy = kept_by_ana(table, table.brisa)
    assert [held.entry.name for held in copy.sheet.holdings] == ["Duelist"]
    assert "The river is alive" not in str(list(copy.campaign.entries.values()))


def test_an_unrevealed_weapon_and_condition_leave_as_numbers_with_no_name(prepared):
    table = prepared
    edit(table.referee.member, "poisoned", hidden=True, effects=modify(defense=-5))
    state = salt_road.equipped("needle").replace(conditions=("poisoned",))
    copy = kept_by_ana(table, table.add(table.ana, "Brisa", salt_road.BRISA, state))
    assert (copy.sheet["attack"], copy.sheet["defense"], copy.sheet.problems) == (40, 35, [])
    names = {entry.name for entry in copy.sheet.library.values()}
    assert not names & {"Widow's Needle", "Poisoned"}
    assert not copy.sheet.uses() & {"needle", "poisoned"}


def test_each_kept_copy_has_its_own_tables_version_of_what_its_species_grants(prepared):
    table = prepared
    first = kept_by_ana(table, table.brisa)
    edit(
        table.referee.member, "swimming", effects=(*modify(defense=3), Invert(situation="swimming"))
    )
    second, third = (kept_by_ana(table, table.brisa) for _ in range(2))

    assert [each.sheet["defense"] for each in (first, second)] == [40, 43]
    assert third.build == second.build
    assert second.sheet.picks.free[0].entry.effects[1] == Invert(situation="swimming")
    offered = [each.name for each in third.sheet.library.offered(Species)]
    assert offered.count("Otter") == 1


def by_button(table, character):
    table.ana.post(table.url("copy_home", character))
    return Character.objects.filter(campaign__personal=True).latest("created")


def by_file(table, character):
    file = downloaded(table.ana, table.url("export_character", character))
    sent(table.ana, "/import/", file).press("Import")
    return Character.objects.filter(campaign__personal=True).latest("created")


@pytest.mark.parametrize("take_home", [by_button, by_file])
def test_each_kept_copy_has_its_own_version_of_a_value_that_a_house_formula_names(
    prepared, take_home
):
    table = prepared
    table.write(CustomValue(key="grit", name="Grit", formula="7"))
    house = HouseRules(formulas=[Formula(value="vitality", amount="{grit} + {poisoned}")])
    Campaign.objects.filter(id=table.id).update(house=house.to_json())
    copies = [take_home(table, table.brisa)]
    edit(table.referee.member, "grit", formula="9")
    edit(table.referee.member, "poisoned", description="As we play it")
    copies += [take_home(table, table.brisa) for _ in range(2)]
    sheets = [character_of(each.campaign, each.id).sheet for each in copies]
    assert [each["vitality"] for each in sheets] == [7, 9, 9]
    assert copies[1].campaign_id == copies[2].campaign_id


def test_a_waiver_follows_its_entry_to_a_new_key(table):
    edit(table.referee.member, "medicine", description="As we play it")
    waived = build("fox", "3/3/3/1", "medicine", waived={"unqualified:medicine:": 9})
    copy = kept_by_ana(table, table.add(table.ana, "Tam", waived))
    assert (copy.sheet.problems, len(copy.sheet.waived)) == ([], 1)


def test_an_unsaved_character_can_be_copied(table):
    original = Character(name="Brisa", status="active")
    original.sheet = salt_road.sheet(salt_road.BRISA, salt_road.equipped("facao"), xp=6)
    copy_id = copy_in(table.referee.member, original)
    copy = character_of(table.campaign, copy_id)
    assert (copy.xp, copy.sheet["attack"]) == (6, 35)


def test_a_character_of_another_game_is_refused(prepared):
    with pytest.raises(Refusal, match="another game"):
        copied(Table("imperial").ana.member, prepared.brisa)


def test_a_referees_hidden_entries_stay_hidden(table):
    needle = salt_road.LIBRARY.with_dependencies(["needle"])
    action(Who.PLAYER)(import_entries)(table.referee.member, needle)
    assert (table.library["needle"].hidden, table.library["poisoned"].hidden) == (True, False)


def test_a_character_does_not_take_a_library_past_its_limit(prepared, elsewhere, monkeypatch):
    monkeypatch.setattr(entries, "MOST_ENTRIES", len(elsewhere.library) + 1)
    with pytest.raises(Refusal, match="A library holds at most"):
        copied(elsewhere.ana.member, prepared.brisa)
    assert kept_by_ana(prepared, prepared.brisa).sheet["attack"] == 20


def test_another_players_proposal_does_not_leave_with_a_character(prepared):
    edit(prepared.referee.member, "swimming", status="proposed", description="Bia's idea")
    copy = kept_by_ana(prepared, prepared.brisa)
    assert [held.entry.name for held in copy.sheet.holdings] == ["Duelist"]
    assert "Bia's idea" not in str(list(copy.campaign.entries.values()))
