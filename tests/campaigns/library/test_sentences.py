"""Rules written as sentences: recipes, amounts, entries written in passing, and kinds."""

from random import Random

import pytest

from campaigns.journal.services import undo
from campaigns.library.services.bulk_add import add_pack, copy_entries
from campaigns.library.services.entries import save_entry
from rules.actions import Action
from rules.costs import Spend, UseUp
from rules.effects import Forbid, Inflict, Modify
from rules.fenaria.entries import Armour, Condition, Consumable, CustomValue, Resource, Weapon
from rules.fenaria.house_rules import FromReferee, UpTo
from rules.kinds import Formula
from rules.library import Library
from rules.messages import Refusal
from rules.outcomes import Damage, Say
from rules.whens import Comparison
from tests import salt_road
from tests.campaigns.journal.acting import undo_latest
from tests.cast import Table
from tests.games import SYSTEMS
from tests.proof.calls import FULL
from tests.rules.cases import FENARIA_CASES, IMPERIAL_CASES
from tests.writing import Editor, Line, begin, named, rows, write

DOOM = CustomValue(key="doom", name="Doom", formula=7, hidden=True)


def opened(person, address):
    return Line(Editor(person.get(address)))


def suggested(page, name):
    return [each["value"] for each in page.select(f"#id_{name}-words option")]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_recipe_is_saved_with_only_a_name_and_shares_what_they_have_in_common(db, system):
    table = Table(system)
    for key, recipe in SYSTEMS[system].recipes.items():
        page = table.referee.get(table.url("library")).follow(str(recipe.name), "#recipes")
        tried = page.press("Try it", name=f"My {key}")
        assert tried.tree.css("#trials .line"), key
        saved, library = tried.press("Save"), table.library
        mine = library[saved.path.split("/")[-2]]
        assert (mine.kind, mine.source) == (recipe.entry.kind, "homebrew")
        assert len(mine.mentions()) == len(recipe.alongside)
        assert mine.mentions() <= set(library)
    written = [entry.name for entry in library.values() if entry.source == "homebrew"]
    assert written.count("Mana" if system == "fenaria" else "Health") == 1
    assert written.count("My buff") == 2


def test_a_recipe_uses_the_packs_mana_and_reads_in_portuguese(table):
    add_pack(table.referee.member, "elemental-magic")
    table.referee.client.cookies["django_language"] = "pt-br"
    editor = table.referee.get(table.url("from_recipe", "attack-spell"))
    assert not editor.select(".in-passing")
    editor.press("Salvar", {"actions-0-0-amount": "Sorte + 2"}, name="Faísca")
    assert named(table, "Faísca").actions[0].costs == (Spend(resource="mana", amount="{luck} + 2"),)


@pytest.mark.parametrize(
    ("system", "cases"), [("fenaria", FENARIA_CASES), ("imperial", IMPERIAL_CASES)]
)
@pytest.mark.parametrize(("language", "save"), [("en", "Save"), ("pt-br", "Salvar")])
def test_every_shape_of_rule_survives_the_editor_unchanged(db, system, cases, language, save):
    table = Table(system)
    entries = cases
    if language == "pt-br":
        entries = [entry for pack in SYSTEMS[system].packs for entry in pack.entries]
    table.write(*entries)
    table.referee.client.cookies["django_language"] = language
    for entry in entries:
        editor = table.referee.get(table.url("edit_entry", entry.key))
        assert not editor.tree.css(".error, #differences"), entry.key
        assert editor.press(save).path == table.url("entry", entry.key)
    assert not table.campaign.events.exists()


def test_an_amount_suggests_names_and_shows_an_example(prepared):
    table = prepared
    editor = table.referee.get(table.url("from_recipe", "attack-spell"))
    ilse = editor.press("Recalculate", {"try-subject": table.ilse.id})
    ego = table.sheet(table.ilse)["ego"]
    assert f"Ilse: Ego × 5 = {ego * 5}" in ilse.part("#actions-0-1")
    typed = {"actions-0-1-value": "2 * (da", "actions-0-2-amount": "2d6 + ma"}
    page = editor.press("Recalculate", typed)
    assert "2 * (Damage Cycle" in suggested(page, "actions-0-1-value")
    assert {"2d6 + margin", "2d6 + Mana"} <= set(suggested(page, "actions-0-2-amount"))
    page = editor.press("Recalculate", {"actions-0-2-amount": "2d6+10"})
    assert "For example: 2d6 + 10 (dice 3, 4) = 17" in page


@pytest.mark.parametrize(
    ("name", "typed", "reason"),
    [
        ("actions-0-1-value", "Eggo × 5", "At character 1, “Eggo”: no value has this name"),
        ("actions-0-1-value", "(Ego × 5", "this bracket is never closed"),
        ("actions-0-0-amount", "1 + d6", "At character 5, “d6”: dice belong only in what happens"),
        ("actions-0-2-amount", "101d6", "from 1 to 100 dice"),
        ("actions-0-2-amount", "1 + " * 60, "at most 200 characters"),
        ("actions-0-0-resource-new-maximum", "Mana + 1", "in a circle: Mana, Mana"),
        ("actions-0-0-resource-new-name", "", "Its name: This field is required"),
    ],
)
def test_a_fault_in_a_sentence_is_pointed_at_and_nothing_is_lost(table, name, typed, reason):
    editor, before = table.referee.get(table.url("from_recipe", "attack-spell")), len(table.library)
    page = editor.press("Save", {name: typed}, name="Bolt")
    assert (page.status, len(table.library)) == (422, before)
    assert reason in page
    assert page.form("Save")[1][name] == [typed]
    assert page.form("Save")[1].keys() == editor.form("Save")[1].keys()


def test_an_action_must_do_something_and_has_one_roll(table):
    editor = table.referee.get(table.url("from_recipe", "attack-spell"))
    assert "Add a line for what it does" in editor.press("Save", {"actions-0-2-remove": "on"})
    assert "“Rolls” takes one line" in editor.press("Save", {"actions-0-3-type": "roll:test"})
    editor.press("Save", {"actions-0-remove": "on", "actions-0-2-amount": "("}, name="Words")
    assert named(table, "Words").actions == ()
    assert not named(table, "Mana")


def test_what_is_written_in_passing_can_be_named_again_and_an_entry_can_name_itself(table):
    rage = begin(table.referee, table, "resource", "Rage").set({"Starts": "empty"})
    gain = rage.does("Raise a resource", {"Resource": "Rage", "Amount": 1})
    gain.action.line("On being hit")
    spend = rage.does("Lower a resource", {"Amount": 1})
    spend.new("Resource", "Resource", "Breath")
    spend.action.line("Some of a resource", {"Resource": "Breath", "Amount": "breath ÷ 2"}).save()
    rage, breath = named(table, "Rage"), named(table, "Breath")
    assert rage.mentions() == {rage.key, breath.key}
    assert rage.actions[1].costs == (Spend(resource=breath.key, amount=f"{{{breath.key}}} / 2"),)
    assert not [key for key in table.library if key.startswith("new")]


def test_a_players_recipe_is_a_proposal_with_all_that_it_names(prepared):
    table = prepared
    begin(table.ana, table, "recipe:curse", "Hex").save()
    proposed = [entry for entry in table.library.values() if not entry.approved]
    assert sorted(entry.kind for entry in proposed) == ["condition", "resource", "spell"]
    assert not table.sheet(table.ilse).bearer.resources
    theirs = table.bia.get(table.url("from_recipe", "curse"))
    assert not [entry for entry in proposed if entry.key in theirs.html]

    table.referee.get(table.url("entry", named(table, "Mana").key)).press("Approve")
    ilse = table.sheet(table.ilse)
    assert ilse[named(table, "Mana").key] == ilse["ego"] * 3


def test_a_player_is_never_told_of_a_hidden_value(prepared):
    table = prepared
    table.write(DOOM.replace(effects=[Modify(value="attack", amount="{luck}")]))
    outcome = begin(table.ana, table, "extension", "Pry").does("Deal damage", {"Amount": "Doon"})
    page = outcome.editor.press("Try it")
    assert "no value has this name" in page
    assert "doom" not in page.html.lower()

    pry = begin(table.ana, table, "extension", "Pry")
    pry.effect("Luck + or −…", {"By": "Attack"})
    page = pry.editor.press("Propose it")
    assert "circle" in page
    assert "doom" not in page.html.lower()


def test_an_amount_that_cannot_be_typed_again_is_kept(table):
    table.write(DOOM)
    begin(table.ana, table, "extension", "Pry").effect("Luck + or −…", {"By": 1}).save()
    pry = named(table, "Pry").replace(effects=[Modify(value="luck", amount="{doom} + 1")])
    save_entry(table.referee.member, pry)
    editor = table.ana.get(table.url("edit_entry", pry.key))
    assert "Doom" not in editor.html
    editor.press("Propose it", description="Mine")
    assert named(table, "Pry") == pry.replace(description="Mine")


def test_renaming_a_value_keeps_whatever_uses_it(table):
    table.write(*FENARIA_CASES)
    begin(table.referee, table, "value", "Nerve").set({"Formula": "sanity / 2"}).save()
    table.referee.get(table.url("edit_entry", "sanity")).press("Save", name="Calm")
    assert "Equals Calm ÷ 2" in table.referee.get(table.url("entry", named(table, "Nerve").key))


def test_an_entry_for_everyone_shows_whom_it_reaches_before_it_exists(prepared):
    table = prepared
    rule = begin(table.referee, table, "extension", "Thin Air").set({"Held by everyone": True})
    rule.effect("Movement + or −…", {"By": -2})
    rule.effect("Never allow an entry", {"Entry": "Duelist"})
    page, movement = rule.editor.press("Recalculate"), table.sheet(table.ilse)["movement"]
    assert f"Movement {movement} → {movement - 2}" in page.part(f"#affected-{table.ilse.id}")
    rule.save()
    assert named(table, "Thin Air").effects[1] == Forbid(entry="duelist")
    undo_latest(table)
    assert table.sheet(table.ilse)["movement"] == movement


def test_an_entry_as_large_as_can_be_is_still_edited(table):
    when = Comparison(left="{level}", right=1)
    action = Action(outcomes=[Damage(amount="{ego}", only_if=when)] * 9 + [Say(text="Ha")])
    effects = [Modify(value="attack", amount=1, when=[when] * 4)] * 30
    table.write(Weapon(key="big", name="Big", effects=effects, actions=[action] * 10))
    editor = table.referee.get(table.url("edit_entry", "big"))
    assert not editor.select("#rules > .spares [name^=effects], #rules > .spares [name^=actions]")
    editor.press("Save", description="Large.")
    assert table.library["big"].actions == (action,) * 10
    assert table.library["big"].description == "Large."


def test_an_emblem_is_chosen_and_is_a_revision(table):
    page = write(table.referee, table, "extension", name="Howl", emblem="wolf-head")
    assert "wolf-head" in str(page.select_one(".heading use"))
    page = page.follow("Edit").press("Save", emblem="moon")
    assert "Emblem Was: Wolf → Is: Moon" in page.part("#revisions")
    assert write(table.referee, table, "extension", name="Yap", emblem="nothing").status == 422


@pytest.fixture
def conceicao(prepared):
    return prepared.add(prepared.bia, "Conceição", salt_road.CONCEICAO, salt_road.equipped("facao"))


def test_a_weapon_becomes_armour_and_its_holder_goes_on_wearing_it(prepared):
    table = prepared
    state = salt_road.equipped("mail-shirt")
    wearer = table.add(table.bia, "Conceição", salt_road.CONCEICAO, state)
    defense = table.sheet(wearer)["defense"]
    editor = opened(table.referee, table.url("edit_entry", "mail-shirt"))
    editor.set({"Kind of entry": "Armour"})
    assert "Kind of entry Was: Weapon → Is: Armour" in editor.editor.press("Recalculate")
    editor.save()
    assert isinstance(table.library["mail-shirt"], Armour)
    assert table.sheet(wearer)["defense"] == defense
    assert "Add the starter pack" not in table.referee.get(table.url("samples"))


def test_a_weapon_becomes_an_item_with_its_history_and_undo_takes_it_back(prepared, conceicao):
    table, referee = prepared, prepared.referee
    effects = (*table.library["facao"].effects, Inflict(entry="poisoned"))
    for price in (1, 2):
        old = table.library["facao"].replace(costs=[UseUp()], effects=effects, price=price)
        save_entry(referee.member, old)
    editor = referee.get(table.url("edit_entry", "facao"))
    assert editor.press("Save", becomes="item").status == 422
    preview = editor.press("Recalculate", becomes="item")
    assert "Inflicts Poisoned" in preview.part("#differences")
    assert "the item itself" in preview.part("#differences")
    page = preview.press("Save")

    assert isinstance(table.library["facao"], Consumable)
    (item,) = table.sheet(conceicao).state.belongings.items
    assert (item.entry, item.equipped) == ("facao", False)
    assert page.follow("Compare or restore").status == 200
    assert referee.get(table.url("export_campaign")).status == 200
    undo_latest(table)
    assert table.library["facao"] == old
    assert table.sheet(conceicao).state.belongings.items[0].equipped


def test_only_gear_changes_kind(table):
    table.write(Condition(key="dazed", name="Dazed"))
    table.referee.get(table.url("edit_entry", "dazed")).press("Save", becomes="weapon")
    assert isinstance(table.library["dazed"], Condition)
    assert (
        table.referee.get(table.url("edit_entry", "knife")).press("Save", becomes="species").status
        == 422
    )


def test_house_rules_replace_a_formula_and_limit_spells(prepared):
    table = prepared
    rules = opened(table.referee, table.url("house_rules"))
    rules.add("Replace a formula…", "Defense", {"Formula": "Fight × 8 + Luck"})
    learning = rules.add("Limit how spells are learned…", "Up to an amount")
    brisa = table.sheet(table.brisa)
    defense = brisa["fight"] * 8 + brisa["luck"]
    assert f"Defense {brisa['defense']} → {defense}" in rules.editor.press("Recalculate")
    rules.editor.press("Save the house rules")
    saved = table.campaign.house_rules
    assert saved.formulas == (Formula(value="defense", amount="{fight} * 8 + {luck}"),)
    assert (saved.spells, table.sheet(table.brisa)["defense"]) == (UpTo(), defense)

    learning.set({"Kind of line": "Only from the referee"})
    rules.at("formulas-0").set({"Remove": True}).editor.press("Save the house rules")
    assert table.campaign.house_rules == saved.replace(formulas=(), spells=FromReferee())


def test_a_circle_through_the_house_rules_is_refused_from_either_side(table):
    table.write(Resource(key="grit", name="Grit", maximum="{defense}"))
    editor = table.referee.get(table.url("house_rules"))
    circle = rows("formulas", {"type": "formula:defense", "amount": "Grit"})
    assert "circle" in editor.press("Recalculate", circle)
    assert editor.press("Save", circle).status == 422
    twice = rows("formulas", *[{"type": "formula:attack", "amount": "1"}] * 2)
    assert "Two rows are for the same value" in editor.press("Save", twice)

    editor.press("Save", rows("formulas", {"type": "formula:attack", "amount": "Grit"}))
    page = table.referee.get(table.url("edit_entry", "grit")).press("Save", maximum="Attack")
    assert page.status == 422
    assert "circle" in page


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_pack_is_added_on_request_once_and_can_be_undone(db, system):
    table = Table(system)
    for pack in SYSTEMS[system].packs:
        before = set(table.library)
        page = table.referee.get(table.url("samples")).press("Add", within=f"#pack-{pack.key}")
        assert f"{len(pack.entries)} entries were added" in page
        assert set(table.library) - before == {entry.key for entry in pack.entries}
        assert "In the library" in table.referee.get(table.url("samples")).part(f"#pack-{pack.key}")
        assert add_pack(table.referee.member, pack.key) == 0
    assert "A sample of ours" in table.ana.get(table.url("entry", pack.entries[0].key))
    undo(table.referee.member, table.campaign.events.latest("id").action_id)
    assert set(table.library) == before


def test_a_pack_uses_the_tables_own_mana(table):
    table.write(Resource(key="own", name="mana", maximum=5))
    assert add_pack(table.referee.member, "elemental-magic") == 19
    assert table.library["siphon"].mentions() == {"affinities", "own"}


def test_copied_entries_may_not_close_a_circle(table):
    table.write(Armour(key="a", name="Robe", effects=[Modify(value="ego", amount="{luck}")]))
    ring = Armour(key="b", name="Ring", effects=[Modify(value="luck", amount="{ego}")])
    with pytest.raises(Refusal) as refusal:
        copy_entries(table.referee.member, Library([ring], {}), ["b"])
    assert "circle" in str(refusal.value.message)


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_choice_or_slip_breaks_the_editor(db, system):
    """A seeded walk: each step makes some of the page's choices, and mistypes one answer."""
    table, random = Table(system), Random(16)
    slips = (
        "",
        "0",
        "-7",
        "½",
        "d6",
        "margin",
        "target's Ego",
        "{ego}",
        "new:item",
        "\0",
        "9" * 90,
    )
    for recipe in random.sample(list(SYSTEMS[system].recipes), 12 if FULL else 3):
        page = table.referee.get(table.url("from_recipe", recipe)).press("Try it", name=recipe)
        for _ in range(12 if FULL else 5):
            lists = page.select("#rules select")
            typed = {
                each["name"]: random.choice(each.select("option"))["value"]
                for each in random.sample(lists, min(3, len(lists)))
            }
            typed |= {each["name"]: "2" for each in page.select('.part input[value=""]')}
            slipped = random.choice(page.select("#editor [name]:is(input, select)")[2:])
            assert (
                page.press("Recalculate", typed | {slipped["name"]: random.choice(slips)}).status
                == 200
            )
            page = page.press("Recalculate", typed)
        assert page.press("Save").status in (200, 422)
