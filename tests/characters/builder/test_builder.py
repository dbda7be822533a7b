import pytest

from characters.models import Character
from rules.fenaria.entries import Extension
from tests import salt_road
from tests.cast import Table

ILSE = {"species": "cat", "fight": 1, "body": 3, "ego": 5, "luck": 1, "name": "Mira"}


@pytest.fixture
def builder(prepared):
    return prepared.ana.get(prepared.url("party")).press("Build a character")


def draft():
    return Character.objects.get(status="draft")


def test_two_taps_start_one_draft(prepared):
    party = prepared.ana.get(prepared.url("party"))
    assert party.press("Build a character").path == party.press("Build a character").path


def test_every_change_recalculates_and_saves_the_draft(builder):
    page = builder.press("Recalculate", ILSE)
    assert (page.value("ego"), page.value("vitality")) == (6, 7)
    assert "0 points left" in page
    assert "At Body 1, rest will not heal you" in page
    assert "Needs Ego 8; you have 6" in page.part("#offer-medicine")
    assert builder.person.get(builder.path).value("ego") == 6


def test_an_illegal_draft_is_kept_but_cannot_be_finished(builder):
    page = builder.press("Finish", ILSE | {"body": 2, "luck": 2})
    assert page.status == 422
    assert "Cat would be left with Body 0" in page.part("#form-state")
    assert draft().build["attributes"]["body"] == 2


def test_a_slip_is_explained_beside_its_field_and_the_rest_is_saved(builder):
    page = builder.press("Recalculate", ILSE | {"ego": "five", "biography": "Born at sea."})
    assert "whole number" in page.part("#attribute-ego")
    assert page.select_one("[name=ego]")["value"] == "five"
    assert draft().biography == "Born at sea."


def test_finishing_twice_pays_the_starting_money_once(prepared, builder):
    first, second = builder.press("Finish", ILSE), builder.press("Finish", ILSE)
    mira = Character.objects.get(name="Mira")
    assert first.path == second.path == prepared.url("sheet", mira)
    assert prepared.sheet(mira).state.belongings.money == 8


def test_a_build_needs_a_name_to_be_finished(builder):
    page = builder.press("Finish", ILSE | {"name": " "})
    assert "Give your character a name" in page.part("#ending")
    assert "1 thing to settle" in page.part("#pinned")
    assert page.select_one("[name=name]")["aria-invalid"] == "true"


def test_a_subject_is_kept_as_typed_and_a_known_one_as_its_key(builder):
    subjects = {"subject-tech-savvy": "Clocks", "subject-sensory-skill": "Visão"}
    builder.press("Recalculate", subjects, pick=["tech-savvy", "sensory-skill"])
    assert [pick["subject"] for pick in draft().build["picks"]] == ["Clocks", "sight"]


def test_a_stale_tab_overwrites_nothing_until_its_user_says_so(builder):
    second = builder.person.get(builder.path)
    builder.press("Recalculate", biography="From the first tab.")
    stale = second.press("Recalculate", biography="From the second tab.")
    assert stale.status == 409
    assert "From the first tab." in stale
    assert stale.part("#pinned #save-state") == "Not saved yet See both versions"
    assert stale.select_one("[name=biography]").text.strip() == "From the second tab."
    assert draft().biography == "From the first tab."

    stale.press("Keep mine")
    assert draft().biography == "From the second tab."


def test_a_player_cannot_pick_what_is_hidden_or_of_another_kind(builder):
    for key in ("needle", "cat", "nonsense"):
        assert "no longer in the library" in builder.press("Recalculate", pick=key)
    assert "valid choice" in builder.press("Recalculate", species="duelist")
    assert draft().build["picks"] == []


def test_surprise_me_fills_a_build_that_can_be_finished(builder):
    assert "In a fight" in builder.press("Surprise me").press("Finish")


def test_the_referee_confirms_a_story_condition_without_disturbing_the_builder(prepared, builder):
    page = builder.press("Recalculate", ILSE, pick="herb-lore")
    sheet = prepared.referee.get(prepared.url("sheet", draft()))
    assert "waiting for the referee" in sheet
    assert "waiting for the referee" not in sheet.press("Confirm", within="#extensions")

    finished = page.press("Finish")
    assert "+10 on Ego tests about herbs" in finished
    assert "waiting for the referee" not in finished


def test_only_the_referee_changes_a_finished_build_and_may_waive_what_that_breaks(prepared):
    table, address = prepared, prepared.url("builder", prepared.brisa)
    assert table.ana.post(address, {"fight": 9}).value("fight") == 4

    builder = table.referee.get(address)
    assert builder.press("Recalculate", fight=6).value("attack") == 25
    assert table.sheet(table.brisa)["attack"] == 20
    sheet = builder.press("Save the changes", fight=6)
    assert "Breaks a rule: 1 point too many" in sheet
    assert "Breaks a rule" not in sheet.press("Waive")
    assert table.sheet(table.brisa).state.belongings.money == 4


def test_a_retired_species_keeps_working_for_its_holder_and_is_offered_to_nobody_else(table):
    otter, *others = salt_road.ENTRIES
    table.write(otter.replace(status="retired"), *others)
    brisa = table.add(table.ana, "Brisa", salt_road.BRISA)
    assert table.ana.get(table.url("sheet", brisa)).value("body") == 3
    assert "Otter" not in table.bia.post(table.url("new_character")).part("#species")


def test_a_draft_can_be_discarded(builder):
    builder.press("Discard this draft")
    assert not Character.objects.filter(status="draft").exists()


def test_a_long_list_is_searched_and_never_drops_what_is_ticked(prepared, builder):
    prepared.write(*(Extension(key=f"z{n}", name=f"Zêlo {n}") for n in range(100)))
    page = builder.press("Recalculate")
    assert (len(page.select(".offer")), "Show 100 more" in page) == (30, True)

    page = page.press("Recalculate", {"find-extensions": "ZELO 77"}, pick="climb")
    assert [each["id"] for each in page.select(".offer")] == ["offer-climb", "offer-z77"]
    page = page.press("Recalculate", {"find-extensions": "", "all-extensions": "on"})
    assert len(page.select(".offer")) == 130
    assert [pick["entry"] for pick in draft().build["picks"]] == ["climb"]


def test_a_tab_that_missed_its_replies_goes_on_saving(builder):
    for text in ("Born", "Born at", "Born at sea."):
        assert builder.press("Recalculate", biography=text).status == 200
    assert draft().biography == "Born at sea."


def test_a_tab_that_missed_a_reply_still_overwrites_nobody_else(builder):
    builder.press("Recalculate", biography="Born")
    builder.person.get(builder.path).press("Recalculate", biography="From another tab.")
    assert builder.press("Recalculate", biography="Born at sea.").status == 409
    assert draft().biography == "From another tab."


def test_a_late_request_does_not_replace_a_later_save_of_the_same_tab(builder):
    builder.press("Recalculate", biography="Born").press("Recalculate", biography="Born at sea.")
    builder.press("Recalculate", biography="Born")
    assert draft().biography == "Born at sea."


@pytest.mark.parametrize(
    "typed",
    [
        {"biography": "x" * 20_001},
        {"own_temperament": "x" * 81},
        {"ego": ""},
        {"pick": "tech-savvy", "subject-tech-savvy": "x" * 81},
    ],
    ids=lambda typed: next(iter(typed)),
)
def test_a_draft_that_was_saved_in_part_says_so_and_shows_where(builder, typed):
    page = builder.press("Recalculate", typed)
    assert "Draft saved" not in page
    assert "Part of the draft is not saved" in page.part("#pinned")
    assert page.select_one(page.select_one("#save-state a")["href"])


def test_a_draft_that_cannot_be_finished_is_still_saved(builder):
    assert "Draft saved" in builder.press("Finish", ILSE | {"name": ""})
    assert "Draft saved" in builder.press("Finish", ILSE | {"ego": 1})


def test_surprise_me_drops_no_text_that_could_not_be_saved(builder):
    page = builder.press("Surprise me", biography="x" * 20_001)
    assert (page.status, len(page.part("[name=biography]"))) == (422, 20_001)


def test_surprise_me_keeps_a_temperament_and_the_referees_overrides(builder):
    Character.objects.filter(status="draft").update(
        build=draft().build | {"overrides": {"movement": 7}}
    )
    builder.press("Surprise me", own_temperament="Grumpy before noon")
    build = draft().build
    assert (build["own_temperament"], build["temperaments"]) == ("Grumpy before noon", [])
    assert (build["overrides"], bool(build["species"])) == ({"movement": 7}, True)


@pytest.mark.parametrize(
    ("system", "typed"), [("fenaria", ILSE), ("imperial", {"race": "fae", "melee": 3})]
)
def test_choices_come_back_after_any_number_of_surprises(db, system, typed):
    table = Table(system)
    page = table.ana.post(table.url("new_character")).press("Recalculate", typed)
    chosen = draft().build
    for _ in range(12):
        page = page.press("Surprise me")
    assert draft().build != chosen
    page = page.press("Bring back my earlier choices")
    assert (draft().build, "Bring back" in page) == (chosen, False)


def test_choices_made_after_a_surprise_are_set_aside_in_their_turn(builder):
    page = builder.press("Surprise me", ILSE).press("Recalculate", fight=77)
    page = page.press("Bring back")
    assert draft().build["attributes"]["fight"] == 1
    page.press("Bring back")
    assert draft().build["attributes"]["fight"] == 77


def test_an_unticked_pick_keeps_its_subject_through_a_reload(builder):
    page = builder.press("Recalculate", {"subject-tech-savvy": "Clocks"}, pick="tech-savvy")
    page.press("Recalculate", pick=[])
    assert draft().build["picks"] == []
    builder.person.get(builder.path).press("Recalculate", pick="tech-savvy")
    assert [pick["subject"] for pick in draft().build["picks"]] == ["Clocks"]
