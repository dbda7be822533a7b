from characters.keeping import portraits, sharing
from characters.models import Character
from tests import salt_road
from tests.characters.keeping.pictures import picture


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
    portraits.set_portrait(table.ana.member, ox.id, portraits.shrunk(picture()))
    page = table.referee.get(table.url("manage", ox))
    page.press("Make a copy")
    sheet = page.press("Make a copy")
    assert ("Copy of Boi" in sheet, sheet.value("body")) == (True, 5)
    copy = table.reload(table.campaign.characters.exclude(id=ox.id).get())
    assert (copy.xp, copy.player, copy.state) == (7, None, ox.state)
    assert portraits.image_of(copy) == portraits.image_of(table.reload(ox))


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
    portraits.set_portrait(either.ana.member, either.hero.id, portraits.shrunk(picture()))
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
