import pytest

from campaigns.people.services.campaign_settings import set_archived
from campaigns.table.services import fights
from characters.models import Character
from characters.profile import selectors
from characters.profile.services import portraits, sharing, status
from fenaria.games.fenaria.fights.services import roster, turns
from fenaria.games.fenaria.scene import Scene
from fenaria.games.imperial.services import fights as imperial_fights
from tests import imperial_cast, salt_road
from tests.campaigns.table import fighting
from tests.cast import Table
from tests.characters.profile.pictures import picture

WAYS_OUT = (status.retire, status.mark_dead, status.delete_character)


def test_a_retired_character_stays_readable_and_comes_back(either):
    page = either.ana.get(either.url("sheet", either.hero)).follow("Portrait, sharing and more")
    page = page.press("Retire")
    assert "Tam Retired" in either.bia.get(either.url("sheet", either.hero))
    page.press("Bring back")
    assert either.reload(either.hero).is_active


def test_only_the_referee_brings_back_the_dead(either):
    page = either.ana.get(either.url("manage", either.hero))
    assert "Only a referee can bring back the dead." in page.press("Mark as dead")
    assert "Tam is dead." in page.press("Retire")
    assert either.ana.post(either.url("bring_back", either.hero)).status == 403
    either.referee.get(either.url("manage", either.hero)).press("Bring back")
    assert either.reload(either.hero).is_active


def test_death_and_the_damage_meter_agree(prepared):
    page = prepared.referee.get(prepared.url("manage", prepared.brisa)).press("Mark as dead")
    assert prepared.sheet(prepared.brisa).state.standing == "dead"
    page.press("Bring back")
    assert prepared.sheet(prepared.brisa)["defense"] == 40


def test_a_draft_cannot_skip_the_builder_by_coming_back(prepared):
    draft = prepared.add(prepared.ana, "Tam", salt_road.build("ox", "9/9/9/9"), status="draft")
    for name in ("bring_back", "retire", "mark_dead"):
        assert "Finish building Tam first." in prepared.ana.post(prepared.url(name, draft))


def test_the_copy_of_an_ox_has_the_same_body_and_a_double_tap_makes_one(table):
    ox = table.add(table.ana, "Boi", salt_road.build("ox", "2/3/4/1"))
    table.award({ox: 7})
    portraits.set_portrait(table.ana.member, ox.id, portraits.thumbnail_of_upload(picture()))
    page = table.referee.get(table.url("manage", ox))
    page.press("Make a copy")
    sheet = page.press("Make a copy")
    assert ("Copy of Boi" in sheet, sheet.value("body")) == (True, 5)
    copy = table.reload(table.campaign.characters.exclude(id=ox.id).get())
    assert (copy.xp, copy.player, copy.state) == (7, None, ox.state)
    assert selectors.image_of(copy) == selectors.image_of(table.reload(ox))


def test_a_copy_that_is_refused_is_not_announced(prepared):
    page = prepared.referee.get(prepared.url("manage", prepared.brisa))
    set_archived(prepared.referee.member, True)
    refused = page.press("Make a copy")
    assert refused.status == 422
    assert "This is the copy" not in refused.html + prepared.referee.get(page.path).html


def test_a_players_copy_is_their_own_and_holds_no_referees_notes(either):
    Character.objects.filter(id=either.hero.id).update(referee_notes="A spy.")
    page = either.ana.get(either.url("manage", either.hero))
    page.press("Copy to my characters")
    sheet = page.press("Copy to my characters")
    copy = Character.objects.get(campaign__personal=True)
    assert (sheet.path, copy.referee_notes) == (copy.get_absolute_url(), "")
    assert copy.sheet.changes_since(either.sheet(either.hero)) == []
    assert "referee's notes" not in sheet


def test_deleting_asks_first_and_takes_the_portrait_and_the_link(either):
    portraits.set_portrait(
        either.ana.member, either.hero.id, portraits.thumbnail_of_upload(picture())
    )
    sharing.share(either.ana.member, either.hero.id)
    question = either.ana.get(either.url("manage", either.hero)).follow("Delete")
    assert ("Delete Tam?" in question, Character.objects.count()) == (True, 1)
    assert "Tam was deleted" in question.press("Delete for good")
    assert not Character.objects.exists()


def test_a_player_cannot_delete_a_character_out_of_the_ledger(either):
    question = either.ana.get(either.url("delete_character", either.hero))
    either.award({either.hero: 3})
    assert "Tam is in the ledger." in question.press("Delete for good")
    either.referee.get(either.url("delete_character", either.hero)).press("Delete for good")
    assert not Character.objects.exists()


@pytest.mark.parametrize("leave", WAYS_OUT)
def test_leaving_play_in_mid_turn_lets_go_and_passes_the_turn(prepared, leave):
    table, rui = prepared, prepared.referee.member
    roster.add_npcs(rui, [(fighting.BANDIT.replace(movement=2, damage_cycle=99), 1)])
    bandit = fighting.ids_at(table)["Bandit"]
    turns.attack(table.ana.member, bandit, dice=(4, 5), grab=True)
    turns.end_turn(rui)
    turns.end_turn(rui)
    assert fighting.acting(table) == "Brisa"

    leave(rui, table.brisa.id)
    assert (fighting.order(table), fighting.acting(table)) == (["Ilse", "Bandit"], "Ilse")
    assert Scene(rui).fighters[bandit].stance.restraint == "free"
    assert "Your turn, Ilse" in table.bia.get(table.url("sheet", table.ilse))
    assert table.ana.get(table.url("table")).status == 200


def test_undoing_a_retirement_gives_the_turn_back(prepared):
    fights.start_fight(prepared.referee.member)
    status.retire(prepared.ana.member, prepared.brisa.id)
    prepared.ana.get(prepared.url("sheet", prepared.brisa)).press("Undo")
    assert fighting.acting(prepared) == "Brisa"


@pytest.mark.parametrize("leave", WAYS_OUT)
def test_an_imperial_turn_passes_too(db, leave):
    table = Table("imperial")
    first = table.add(table.ana, "Basalt", imperial_cast.BASALT)
    second = table.add(table.bia, "Flint", imperial_cast.BASALT)
    fights.start_fight(table.referee.member)
    leave(table.referee.member, first.id)
    imperial_fights.end_turn(table.bia.member, second.id, 1)
    assert "Round 2" in table.bia.get(table.url("table"))
