import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.effects import Forbid
from rules.fenaria.entries import Extension, Species
from rules.fenaria.system import FENARIA
from rules.imperial.entries import Blessing, Race
from rules.imperial.system import IMPERIAL
from rules.library import Library
from rules.requirements import AtLeast, FirstPick, Has
from rules.review import cautions, comparison
from rules.soundness import check_entries, find_circle
from tests.games import SYSTEMS
from tests.salt_road import modify


def said(entry, *others, system=FENARIA):
    library = system.sample_library.including(entry, *others).revealed
    return " ".join(map(str, cautions(entry, library, system, system.house_rules())))


def needing(*keys, key="x", first=False, **more):
    needs = [Has(entry=each) for each in keys] + [FirstPick()] * first
    return Extension(key=key, name=key.upper(), requirements=needs, **more)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_sample_is_sound_and_can_be_taken(system):
    check_entries(system.sample_library.values(), system.sample_library, system)
    for entry in system.sample_library.values():
        assert said(entry, system=system) == ""


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        ([needing("lie", first=True)], "must be picked first, but needs Lie"),
        ([needing("sing", "y"), needing(key="y", first=True)], "cannot both be picked first"),
        ([needing("lie", effects=[Forbid(entry="lie")])], "needs Lie, and forbids it"),
        ([needing("y"), needing(key="y", effects=[Forbid(entry="x")])], "Y, which forbids it"),
        ([needing(effects=[Forbid(entry="x")])], "forbids itself"),
        (
            [needing("y"), needing("z", key="y"), needing(key="z", status="retired")],
            "Z, which is not on offer",
        ),
        ([Species(key="x", name="X", effects=modify(body=-7))], "starting points"),
    ],
)
def test_an_entry_that_nobody_could_take_says_why(entries, reason):
    assert reason in said(*entries)


def test_a_gift_or_a_waiver_is_a_way_in():
    assert said(needing("acrobat", first=True)) == ""  # Cat-people have it free
    assert said(needing("sing", "courage")) == ""  # an Ox need not take Courage first
    assert said(Species(key="x", name="X", effects=modify(body=-6))) == ""


def test_an_entry_that_every_species_forbids_is_out_of_reach():
    species = FENARIA.sample_library.of(Species)
    grudging = [each.replace(effects=[Forbid(entry="x")]) for each in species]
    assert "every choice of Species forbids it" in said(needing(), *grudging)
    assert said(needing(), *grudging[1:]) == ""


def test_imperial_scores_have_a_ceiling():
    giant = Blessing(key="x", name="X", requirements=[AtLeast(value="strength", amount=11)])
    assert "Strength never goes above 10" in said(giant, system=IMPERIAL)
    wisp = Race(key="x", name="X", effects=modify(strength=-20))
    assert "starting points" in said(wisp, system=IMPERIAL)


def test_only_kinds_whose_samples_change_scores_are_compared():
    lobo = Species(key="x", name="X", effects=modify(body=2, fight=1, defense=10))
    assert (
        str(comparison(lobo, FENARIA))
        == "its changes come to a net +3; the samples run from 0 to +2"
    )
    giant = Race(key="x", name="X", effects=modify(strength=1))
    assert (
        str(comparison(giant, IMPERIAL)) == "its changes come to a net +1; every sample comes to 0"
    )
    assert comparison(needing(), FENARIA) is None


KEYS = st.sampled_from("abcde")


@given(st.dictionaries(KEYS, st.sets(KEYS, max_size=2), min_size=1))
def test_there_is_a_circle_exactly_when_the_entries_cannot_all_be_taken_in_some_order(graph):
    library = Library([needing(*sorted(needs), key=key) for key, needs in graph.items()], {})
    left = set(graph)
    for _ in graph:
        left = {key for key in left if graph[key] & left}
    assert bool(find_circle(library.values(), library)) == bool(left)


def test_damage_needs_health_in_a_game_with_no_damage_meter():
    bolt, healing = IMPERIAL.recipes["attack-spell"], IMPERIAL.recipes["healing"]
    assert "Nobody has health" in said(bolt.entry, *bolt.alongside, system=IMPERIAL)
    assert said(bolt.entry, *bolt.alongside, *healing.alongside, system=IMPERIAL) == ""
    own = FENARIA.recipes["attack-spell"]
    assert said(own.entry, *own.alongside) == ""
