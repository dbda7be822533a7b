"""Writing entries through the referee's forms."""

from decimal import Decimal

import pytest

from campaigns.library.services.entries import save_entry
from rules.effects import Forbid, Grant, Modify
from rules.fenaria.entries import Extension
from rules.rekeying import rekeyed
from rules.requirements import AtLeast, Has
from rules.whens import Wielding
from tests.cast import Table
from tests.games import SYSTEMS
from tests.salt_road import LIBRARY
from tests.writing import modifiers, named, rows, write

DUELIST = {
    "name": "Duelist",
    **rows("requirements", {"type": "at_least:fight", "amount": "4"}),
    **rows("effects", {"type": "modify:attack", "amount": "+10"}),
    **rows("effects-0", {"type": "when:wielding", "kind": "Lâmina"}),
}


def test_an_extension_is_previewed_in_plain_words_and_then_offered_in_the_builder(table):
    editor = table.referee.get(table.url("library")).follow("+ Extension")
    preview = editor.press("Recalculate", DUELIST)
    assert "Duelist Extension Needs Fight 4 Attack +10 while wielding a blade" in preview
    assert not named(table, "Duelist")

    assert "Nobody, so far." in preview.press("Save")
    entry = named(table, "Duelist")
    assert entry.requirements == (AtLeast(value="fight", amount=4),)
    assert entry.effects == (Modify(value="attack", amount=10, when=(Wielding(kind="blade"),)),)
    assert "duelist" not in entry.key
    builder = table.ana.get(table.url("party")).press("Build a character")
    assert "Needs Fight 4; you have 1" in builder.part(f"#offer-{entry.key}")


def test_the_forms_alone_write_species_weapons_and_story_conditions(table):
    def written(kind, name, **typed):
        write(table.referee, table, kind, name=name, **typed)
        return named(table, name)

    poisoned = written("condition", "Poisoned")
    sting = rows(
        "effects",
        {"type": "modify:attack", "amount": 10},
        {"type": "inflict", "entry": poisoned.key},
    )
    needle = written(
        "weapon", "Widow's Needle", weapon_kind="Blade", weight="0,3", hidden="on", **sting
    )
    assert rekeyed(needle, {poisoned.key: "poisoned"}).replace(key="needle") == LIBRARY["needle"]

    shell = modifiers(body="+3", fight="−1", luck="-1", defense=10, movement=-8)
    assert written("species", "Tortoise", **shell).replace(key="tortoise") == LIBRARY["tortoise"]

    needs = rows(
        "requirements",
        {"type": "at_least:ego", "amount": 4},
        {"type": "confirmed", "text": "a teacher"},
    )
    herbs = rows("effects", {"type": "bonus:ego", "amount": 10, "situation": "herbs"})
    lore = written("extension", "Herb Lore", **needs, **herbs)
    assert lore.replace(key="herb-lore") == LIBRARY["herb-lore"]


def test_a_double_tap_writes_one_entry_and_shows_it_both_times(table):
    editor = table.referee.get(table.url("new_entry", "extension"))
    assert editor.press("Save", DUELIST).path == editor.press("Save", DUELIST).path
    assert [entry.name for entry in table.library.values()].count("Duelist") == 1


@pytest.mark.parametrize(
    ("typed", "price"), [("2,50", Decimal("2.5")), ("0", 0), ("", None), ("Not for sale", None)]
)
def test_a_price_takes_either_mark_and_not_for_sale_is_not_free(table, typed, price):
    write(table.referee, table, "weapon", name="Facão", weight="0.6", price=typed)
    assert (named(table, "Facão").price, named(table, "Facão").weight) == (price, Decimal("0.6"))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"name": "knife"}, "already has “Knife”"),
        ({"name": " "}, "required"),
        ({"name": "x" * 81}, "at most 80"),
        ({"name": "a\0b"}, "Null characters"),
        ({"weight": "1,000"}, "two ways"),
        ({"weight": "NaN"}, "Enter a number"),
        ({"price": "-1"}, "greater than or equal to 0"),
        ({"price": "1.2345"}, "2 decimal places"),
        (rows("effects", {"type": "modify:attack", "amount": "9" * 30}), "can be at most 1000000"),
        (rows("effects", {"type": "modify:attack"}), "This field is required"),
        (rows("effects", {"type": "modify:strength", "amount": "1"}), "Choose one from the list"),
        (rows("requirements", {"type": "first_pick"}), "not for this kind"),
        (rows("effects", {"type": "inflict", "entry": "cat"}), "Choose one from the list"),
        (rows("effects", {"type": "inflict", "entry": "new:cat"}), "Choose one from the list"),
        (rows("effects", *[{"type": "invert"}] * 31), "at most 30 rows"),
    ],
)
def test_bad_input_is_explained_and_nothing_typed_is_lost(table, typed, reason):
    before = len(table.library)
    page = write(table.referee, table, "weapon", **{"name": "Axe", "description": "Keen."} | typed)
    assert (page.status, len(table.library)) == (422, before)
    assert reason in page
    assert page.part("#id_description") == "Keen."


def test_choosing_a_row_brings_its_fields_without_scolding(table):
    editor = table.referee.get(table.url("new_entry", "extension"))
    page = editor.press("Recalculate", rows("effects", {"type": "modify:attack"}))
    assert page.select("[name=effects-0-amount]")
    assert page.select("[name=effects-1-type]")
    assert not page.select(".error")


def test_a_removed_row_goes_and_need_not_be_valid(prepared):
    editor = prepared.referee.get(prepared.url("edit_entry", "duelist"))
    editor.press("Save for everyone", {"requirements-0-remove": "on", "requirements-0-amount": "x"})
    assert prepared.library["duelist"].requirements == ()


def test_a_species_form_creates_the_extension_that_it_lacks(table):
    new = {"entry": "new:extension", "entry-new-name": "Hold Breath"}
    new["entry-new-description"] = "Ten minutes."
    effects = rows("effects", {"type": "grant", **new}, {"type": "forbid", "entry": "furtive"})
    editor = table.referee.get(table.url("new_entry", "species"))
    preview = editor.press("Recalculate", effects, name="Otter", flaws="Playful")
    assert "Has Hold Breath for free Can never take Furtive" in preview
    preview.press("Save")
    breath, otter = named(table, "Hold Breath"), named(table, "Otter")
    assert otter.effects == (Grant(entry=breath.key), Forbid(entry="furtive"))
    assert (otter.flaws, breath.description) == ("Playful", "Ten minutes.")


def test_a_refused_form_creates_none_of_its_new_entries(table):
    new = {"entry": "new:extension", "entry-new-name": "Climb"}
    effects = rows("effects", {"type": "grant", **new})
    assert "already has “Climb”" in write(table.referee, table, "species", name="Ape", **effects)
    assert not named(table, "Ape")


def test_a_circle_is_pointed_out_in_the_preview_and_refused(table):
    editor = table.referee.get(table.url("edit_entry", "acrobat"))
    circle = rows("requirements", {"type": "has", "entry": "land-on-your-feet"})
    assert "circle" in editor.press("Recalculate", circle)
    assert editor.press("Save", circle).status == 422
    assert table.library["acrobat"].requirements == ()


def test_an_entry_that_nobody_could_take_is_pointed_out_but_saved(table):
    needs = rows("requirements", {"type": "has", "entry": "affinities", "subject": "Lava"})
    page = write(table.referee, table, "extension", name="Magma", **needs)
    assert "Nobody could take this: Affinities has no subject “Lava”." in page
    assert named(table, "Magma")


def test_a_stale_tab_sees_both_versions_and_can_keep_its_own(prepared):
    stale = prepared.referee.get(prepared.url("edit_entry", "duelist"))
    save_entry(prepared.referee.member, prepared.library["duelist"].replace(description="Theirs"))
    conflict = stale.press("Save for everyone", description="Mine")
    assert conflict.status == 409
    assert "as saved Theirs" in conflict
    conflict.press("Keep mine")
    assert prepared.library["duelist"].description == "Mine"


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_sample_survives_the_editor_unchanged(db, system):
    table = Table(system)
    shapes = {
        (
            entry.kind,
            len(entry.facts()),
            *{type(r) for r in entry.requirements + entry.effects},
        ): entry
        for entry in table.library.values()
    }
    assert {entry.kind for entry in shapes.values()} >= {
        each.kind for each in SYSTEMS[system].sample_library.values()
    }
    for entry in shapes.values():
        page = table.referee.get(table.url("edit_entry", entry.key)).press("Save")
        assert page.path == table.url("entry", entry.key), page
        assert "Nobody could take" not in page
    assert not table.campaign.events.exists()


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_kind_can_be_written_from_a_name_and_show_every_row(db, system):
    table = Table(system)
    for kind in SYSTEMS[system].kinds:
        editor = table.referee.get(table.url("new_entry", kind))
        chosen = {}
        for spare in editor.select(".spare select:not([name^=actions])"):
            keys = (option["value"] for option in spare.select("option")[1:])
            types = {key.partition(":")[0]: key for key in keys}.values()
            chosen |= rows(spare["name"].split("-")[0], *({"type": key} for key in types))
        preview = editor.press("Recalculate", chosen)
        assert all(preview.select(f"#{name.removesuffix('-type')}") for name in chosen)
        editor.press("Save", name=f"My {kind}")
        assert named(table, f"My {kind}").kind == kind


def test_an_imperial_spell_has_a_cost_a_check_and_a_drain(db):
    table = Table("imperial")
    spell = {"pool": "spirit", "cost": "5", "skill": "commune", "needed": "2", "drain": "willpower"}
    page = write(table.referee, table, "spell", name="Call Rain", **spell)
    assert "Commune check at 4, 2 successes Drains Willpower by 1" in page


def test_a_kinds_own_objection_lands_on_the_form(db):
    table = Table("imperial")
    effects = rows("effects", {"type": "modify:strength", "amount": "1"})
    page = write(table.referee, table, "nationality", name="Giants", **effects)
    assert page.status == 422
    assert "never attributes" in page
    assert page.select_one("[name=effects-0-amount]")["value"] == "1"


def test_a_sample_shown_translated_and_saved_unchanged_stays_the_samples(table):
    table.referee.client.cookies["django_language"] = "pt-br"
    editor = table.referee.get(table.url("edit_entry", "beauty"))
    shown = editor.form("Salvar")[1]
    assert shown["name"] == ["Beleza"]
    assert shown["requirements-0-text"] != ["daily grooming"]
    fire = {"type": "has", "entry": "affinities", "subject": "fogo"}
    editor.press("Salvar", rows("requirements", {}, fire))
    beauty = table.library["beauty"]
    assert (beauty.name, beauty.requirements[0].text) == ("Beauty", "daily grooming")
    assert beauty.requirements[1] == Has(entry="affinities", subject="fire")

    blank = table.referee.get(table.url("new_entry", "extension"))
    assert blank.press("Salvar", name="beleza").status == 422


def test_a_copy_is_a_new_entry_with_the_same_rules(table):
    table.referee.get(table.url("entry", "affinities")).follow("Copy").press("Save")
    copy, original = named(table, "Affinities (copy)"), table.library["affinities"]
    assert isinstance(copy, Extension)
    assert (copy.subject_list, copy.source) == (original.subject_list, "homebrew")


def test_retiring_an_entry_is_no_conflict_for_an_open_editor(prepared):
    editor = prepared.referee.get(prepared.url("edit_entry", "duelist"))
    prepared.referee.get(prepared.url("entry", "duelist")).press("Retire")
    editor.press("Save for everyone", description="Mine")
    duelist = prepared.library["duelist"]
    assert (duelist.description, duelist.status) == ("Mine", "retired")
