import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.fenaria import ready_made as fenaria
from rules.fenaria.house_rules import FromReferee
from rules.fenaria.samples.elements import ELEMENTAL_MAGIC
from rules.fenaria.system import FENARIA
from rules.imperial import ready_made as imperial
from rules.imperial.system import IMPERIAL
from rules.library import Library

GAMES = {"fenaria": (FENARIA, fenaria.READY_MADE), "imperial": (IMPERIAL, imperial.READY_MADE)}
HOUSE_RULES = {
    "fenaria": st.fixed_dictionaries({"starting_points": st.integers(4, 60)}),
    "imperial": st.fixed_dictionaries(
        dict.fromkeys(("first_points", "second_points", "third_points"), st.integers(0, 27))
        | {"skill_ranks": st.none() | st.integers(0, 120), "blessing_points": st.integers(0, 9)}
    ),
}


def blank(system, library=None, xp=0, **house):
    library = system.sample_library if library is None else library
    return system.evaluate(system.build(), system.state(), xp, library, system.house_rules(**house))


@pytest.mark.parametrize("game", GAMES)
def test_six_different_characters_come_out_as_written_under_the_books_rules(game):
    system, six = GAMES[game]
    builds = [each.fit(blank(system)) for each in six]
    assert len({getattr(build, system.species_field) for build in builds}) == 6
    for each, build in zip(six, builds, strict=True):
        sheet = system.revise(blank(system), build=build)
        system.finish(sheet)
        if game == "fenaria":
            assert tuple(vars(build.attributes).values()) == each.bought
            assert (build.picks, sheet.rest_heals) == (each.picks[:1], True)
        else:
            assert tuple(map(build.bought, system.options["attributes"])) == each.bought
            assert tuple(pick.entry for pick in build.picks) == each.picks


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=25)
@given(data=st.data())
def test_each_can_be_finished_whatever_the_house_rules_and_the_library(game, data):
    system, six = GAMES[game]
    random = data.draw(st.randoms(use_true_random=True))
    closed = [{}, {}, {"status": "retired"}, {"hidden": True}]
    entries = (
        entry if entry.key == "human" else entry.replace(**random.choice(closed))
        for entry in system.sample_library.values()
    )
    library = Library(entries, system.labels)
    draft = blank(system, library, data.draw(st.integers(0, 45)), **data.draw(HOUSE_RULES[game]))
    for each in six:
        sheet = system.revise(draft, build=each.fit(draft))
        system.finish(sheet)
        assert not any(held.waiting for held in sheet.holdings)
        used = [library[key] for key in sheet.build.uses()]
        assert {(entry.status, entry.hidden) for entry in used} == {("active", False)}


@pytest.mark.parametrize("game", GAMES)
def test_nobody_is_offered_where_there_is_no_species(game):
    system, six = GAMES[game]
    assert {each.fit(blank(system, Library([], system.labels))) for each in six} == {None}


def test_the_witch_takes_up_magic_only_where_there_are_spells_to_learn():
    witch = next(each for each in fenaria.READY_MADE if each.key == "witch")
    magic = FENARIA.sample_library.including(*ELEMENTAL_MAGIC.entries)

    def picks(**options):
        return [pick.entry for pick in witch.fit(blank(FENARIA, **options)).picks]

    assert picks(library=magic) == ["affinities", "fire-bolt", "ring-of-fire"]
    assert picks() == picks(library=magic, spells=FromReferee()) == ["sixth-sense"]
