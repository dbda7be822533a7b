from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaigns.core.faces import entry_emblem
from characters.models import Character


def test_a_face_is_the_species_until_another_is_chosen_and_can_be_undone(either):
    hero = either.reload(either.hero)
    before, species = hero.face, hero.build[either.campaign.system.species_field]
    assert before.emblem == entry_emblem(either.library[species])

    page = either.ana.get(either.url("manage", hero))
    page.press("Save the look", colour="rose", emblem="owl")
    assert either.reload(hero).face[:2] == ("owl", "rose")
    sheet = either.ana.get(either.url("sheet", hero))
    assert sheet.select(".hero.colour-rose .face use[href*=owl]")
    sheet.press("Undo", within="#history")
    assert either.reload(hero).face == before


@pytest.mark.parametrize("typed", [{"colour": "red"}, {"emblem": "no-such-thing"}])
def test_only_the_listed_colours_and_emblems_are_taken(prepared, typed):
    before = prepared.reload(prepared.brisa).face
    page = prepared.ana.get(prepared.url("manage", prepared.brisa)).press("Save the look", typed)
    assert (page.status, prepared.reload(prepared.brisa).face) == (422, before)


def test_characters_from_before_there_were_colours_get_different_ones(table):
    for n in range(14):
        table.add(None, f"Extra {n}", status="draft")
    Character.objects.update(colour="")
    Character.objects.filter(name__in=["Extra 0", "Extra 1"]).update(status="retired")
    migration = import_module("characters.migrations.0003_faces")
    migration.hand_out_colours(apps, SimpleNamespace(connection=connection))
    assert len({each.colour for each in Character.objects.filter(status="draft")} - {""}) == 12
