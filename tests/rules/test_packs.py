"""The optional packs and the recipes, of every game."""

import pytest

from campaigns.core.emblems import EMBLEMS
from rules.fenaria.entries import Spell
from rules.fenaria.samples.elements import ELEMENTAL_MAGIC
from rules.library import Library
from rules.packs import RECIPE_NAMES
from rules.soundness import check_entries
from rules.terms import ELEMENTS
from tests.games import SYSTEMS


@pytest.fixture(params=SYSTEMS)
def system(request):
    return SYSTEMS[request.param]


def check_alone(entries, system):
    library = Library((*system.samples, *entries), system.labels)
    check_entries(entries, library, system, system.house_rules())
    assert {entry.emblem for entry in entries} <= {"", *EMBLEMS}


def test_each_pack_stands_alone_and_is_labelled_as_ours(system):
    keys = [*system.sample_library, *system.labels]
    for pack in system.packs:
        check_alone(pack.entries, system)
        assert {entry.source for entry in pack.entries} == {"ours"}
        assert pack.emblem in EMBLEMS
        keys += [entry.key for entry in pack.entries]
    assert len(keys) == len(set(keys))


def test_every_recipe_brings_all_that_it_names(system):
    assert list(system.recipes) == list(RECIPE_NAMES)
    for recipe in system.recipes.values():
        check_alone((recipe.entry, *recipe.alongside), system)
        assert recipe.entry.mentions() == {each.key for each in recipe.alongside}


def test_each_affinity_has_two_spells():
    spells = [entry for entry in ELEMENTAL_MAGIC.entries if isinstance(entry, Spell)]
    assert sorted(spell.requirements[0].subject for spell in spells) == sorted([*ELEMENTS] * 2)
