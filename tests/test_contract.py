"""What every registered game must do, in the rules and on the pages."""

import re
from random import Random

import pytest
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.library.services.entries import save_entry
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.services import end_session
from rules.library import Library
from rules.messages import Refusal
from rules.soundness import check_entries
from tests import crawl
from tests.cast import Table
from tests.games import SYSTEMS

# Words that belong to one system, and so may appear on no page of another's campaign.
OWN_WORDS = {
    "fenaria": r"\b(levels?|extensions?|species|damage cycle|vitality)\b",
    "imperial": r"\b(blessings?|banes?|drains?|pools?|nationality|professions?|stonekin)\b",
}
GEAR_WORDS = r"\b(shop|money|stash)\b|\$"


@pytest.fixture(params=SYSTEMS.values(), ids=list(SYSTEMS), scope="module")
def system(request):
    return request.param


def blank(system):
    library, house = system.sample_library, system.house_rules()
    return system.evaluate(system.build(), system.state(), 0, library, house)


def surprise(system, seed=1):
    return system.revise(blank(system), build=system.surprise(blank(system), Random(seed)))


def test_the_samples_are_sound_and_say_whose_they_are(system):
    entries = (*system.samples, *system.starter_pack)
    assert len(system.sample_library) == len(entries)
    assert {entry.source for entry in system.starter_pack} == {"ours"}
    for entry in entries:
        check_entries([entry], system.sample_library, system)
        assert entry.source != "homebrew"
        assert type(entry).model_validate(entry.to_json()) == entry


def test_the_samples_stand_without_the_starter_pack(system):
    library = Library(system.samples, system.labels)
    sheet = system.revise(blank(system), library=library)
    system.finish(system.revise(sheet, build=system.surprise(sheet, Random(1))))
    assert {key for entry in system.samples for key in entry.mentions()} <= set(library)


def test_every_value_has_a_name_and_no_entry_shares_its_key(system):
    offered = {key for keys in system.options.values() for key in keys}
    assert offered | set(blank(system).values) <= set(system.labels)
    assert not set(system.labels) & set(system.sample_library)


def test_a_blank_draft_has_a_sheet_but_cannot_be_finished(system):
    assert blank(system).problems
    with pytest.raises(Refusal):
        system.finish(blank(system))


@settings(max_examples=20)
@given(seed=st.integers())
def test_a_surprise_is_legal_explains_itself_and_survives_storage(system, seed):
    sheet = surprise(system, seed)
    assert sheet.problems == []
    for value in sheet.values.values():
        assert sum(part.amount for part in value.parts) == value.total
    build, state = system.finish(sheet)
    assert system.build.model_validate(build.to_json()) == build
    assert system.state.model_validate(state.to_json()) == state


@settings(max_examples=20)
@given(seed=st.integers())
def test_the_order_of_effects_never_matters(system, seed):
    sheet = surprise(system, seed)
    backwards = [entry.replace(effects=entry.effects[::-1]) for entry in sheet.library.values()]
    library = Library(backwards[::-1], system.labels)
    assert system.revise(sheet, library=library).changes_since(sheet) == []


def test_retired_entries_keep_working_and_missing_ones_are_problems(system):
    sheet = surprise(system)
    retired = sheet.library.including(
        *(e.replace(status="retired") for e in sheet.library.values())
    )
    after = system.revise(sheet, library=retired)
    assert (after.changes_since(sheet), after.problems) == ([], [])
    emptied = system.revise(sheet, library=Library([], system.labels))
    assert {f"missing:{key}" for key in sheet.build.uses()} <= {p.code for p in emptied.problems}


def test_the_referee_can_set_any_value_and_waive_any_problem(system):
    sheet = surprise(system)
    for key in sheet.values:
        assert system.revise(sheet, build=sheet.build.replace(overrides={key: 7}))[key] == 7
    waived = {problem.code: problem.size for problem in blank(system).problems}
    assert system.revise(blank(system), build=system.build(waived=waived)).problems == []


def test_a_player_builds_a_character_and_is_awarded_the_most_xp(db, system):
    table = Table(system.key)
    builder = table.ana.get(table.url("party")).press("Build a character").press("Surprise me")
    sheet = builder.press("Finish the build")
    (character,) = table.campaign.characters.filter(status="active")
    assert sheet.path == table.url("sheet", character)
    for key, value in table.sheet(character).values.items():
        assert sheet.value(key) == value.total

    ending = table.referee.get(table.url("end_session"))
    field = f"xp-{character.id}"
    assert ending.press("End the session", {field: system.max_award + 1}).status == 422
    ending.press("End the session", {field: system.max_award})
    assert table.reload(character).xp == system.max_award


def test_the_referee_writes_an_entry_of_every_kind(db, system):
    table = Table(system.key)
    for kind in system.kinds:
        table.referee.get(table.url("new_entry", kind)).press("Save", name=f"Our {kind}")
    written = [entry for entry in table.library.values() if entry.source == "homebrew"]
    assert sorted(entry.kind for entry in written) == sorted(system.kinds)


@pytest.mark.parametrize("role", ["referee", "ana"])
def test_every_page_opens_and_says_nothing_of_another_system(db, system, role):
    table = Table(system.key, "The Long Way")
    hero = table.add(table.ana, "Hero", surprise(system).build)
    table.add(table.ana, "Draft", status="draft")
    awards = {hero.id: system.max_award}
    end_session(table.referee.member, SessionDetails(timezone.localdate()), awards)
    save_entry(table.ana.member, next(iter(system.kinds.values()))(key="idea", name="Idea"))
    words = [own for key, own in OWN_WORDS.items() if key != system.key]
    foreign = re.compile(
        "|".join(words if table.campaign.game.gear else [*words, GEAR_WORDS]), re.I
    )

    home = table.url("party")
    found = crawl.pages(getattr(table, role), home, within=home)
    pages = [page for _, _, page in found if "html" in page.response["Content-Type"]]
    assert len(pages) > 15
    assert [page.path for page in pages if page.status != 200] == []
    said = {page.path: [found[0] for found in foreign.finditer(page.text)] for page in pages}
    assert {path: words for path, words in said.items() if words} == {}
