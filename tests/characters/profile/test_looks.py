import pytest

from campaigns.core.faces import entry_emblem


def test_a_face_is_the_species_until_another_is_chosen_and_can_be_undone(either):
    hero = either.reload(either.hero)
    before, species = hero.face, hero.build[either.campaign.system.species_field]
    assert before.emblem == entry_emblem(either.library[species])

    page = either.ana.get(either.url("manage", hero))
    page.press("Save the look", colour="rose", emblem="owl")
    assert either.reload(hero).face[:2] == ("owl", "rose")
    sheet = either.ana.get(either.url("sheet", hero))
    assert sheet.soup.select(".hero.colour-rose .face use[href*=owl]")
    sheet.press("Undo", within="#history")
    assert either.reload(hero).face == before


@pytest.mark.parametrize("typed", [{"colour": "red"}, {"emblem": "no-such-thing"}])
def test_only_the_listed_colours_and_emblems_are_taken(prepared, typed):
    before = prepared.reload(prepared.brisa).face
    page = prepared.ana.get(prepared.url("manage", prepared.brisa)).press("Save the look", typed)
    assert (page.status, prepared.reload(prepared.brisa).face) == (422, before)
