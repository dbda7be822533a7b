"""Changing what characters already hold."""

import pytest

from campaigns.library.selectors import revisions
from campaigns.library.services.entries import save_entry
from rules.effects import Grant
from rules.fenaria.entries import Extension
from rules.requirements import Has
from rules.sheets import Pick
from tests import salt_road
from tests.cast import Table
from tests.imperial_cast import imperial_table
from tests.writing import named, rows

WEAKER = {"requirements-0-amount": "5", "effects-0-amount": "5"}


@pytest.fixture
def duel(prepared):
    """The third evening: Brisa has Fight 5 and the Needle, Conceição Fight 4 and a Facão."""
    table = prepared
    table.brisa.build = salt_road.build("otter", "6/1/2/1", "duelist").to_json()
    table.brisa.state = salt_road.equipped("needle").to_json()
    table.brisa.save()
    table.conceicao = table.add(
        table.bia, "Conceição", salt_road.CONCEICAO, salt_road.equipped("facao")
    )
    table.editor = table.referee.get(table.url("edit_entry", "duelist"))
    return table


def undo(table):
    return table.referee.get(table.url("party")).press("Undo")


def test_the_referee_sees_each_holder_before_saving(duel):
    page = duel.editor.press("Recalculate", WEAKER)
    assert page.part(f"#affected-{duel.brisa.id}") == "Brisa Attack 45 → 40"
    hers = page.part(f"#affected-{duel.conceicao.id}")
    assert "Attack 35 → 30 Would break a rule: Duelist: Needs Fight 5, but has 4" in hers
    assert "Ilse" not in page.part("#affected")
    assert duel.sheet(duel.brisa)["attack"] == 45


def test_saving_reaches_every_holder_tells_them_and_loses_nothing(duel):
    duel.editor.press("Save for everyone", WEAKER)
    assert "A change to Duelist affects Brisa Attack 45 → 40" in duel.ana.get(
        duel.url("sheet", duel.brisa)
    )
    page = duel.bia.get(duel.url("sheet", duel.conceicao))
    assert page.value("attack") == 30
    assert "Breaks a rule: Duelist: Needs Fight 5" in page


def test_a_waiver_is_part_of_the_edit_and_one_undo_takes_both_back(duel):
    duel.editor.press("Save for everyone", WEAKER | {f"remedy-{duel.conceicao.id}": "waive"})
    sheet = duel.sheet(duel.conceicao)
    assert (sheet["attack"], sheet.problems, len(sheet.waived)) == (30, [], 1)
    undo(duel)
    sheet = duel.sheet(duel.conceicao)
    assert (sheet["attack"], sheet.build.waived) == (35, {})
    assert "Revisions" not in duel.referee.get(duel.url("entry", "duelist"))


def test_a_refund_frees_the_pick_of_only_those_who_stop_qualifying(duel):
    remedies = {f"remedy-{each.id}": "refund" for each in (duel.brisa, duel.conceicao)}
    duel.editor.press("Save for everyone", WEAKER | remedies)
    assert duel.sheet(duel.conceicao).picks_left == 1
    assert duel.sheet(duel.brisa).picks_left == 0


def test_a_holder_can_be_waived_or_refunded_later_from_the_entry(duel):
    page = duel.editor.press("Save for everyone", WEAKER).press("Waive")
    assert duel.sheet(duel.conceicao).problems == []
    page.press("Refund the pick Brisa")
    assert duel.sheet(duel.brisa).build.picks == ()


def test_saved_as_a_new_entry_it_leaves_holders_with_the_old_one(duel):
    clash = duel.editor.press("Save as a new entry", WEAKER)
    assert "Choose another name" in clash
    clash.press("Save as a new entry", name="Fencer")
    assert named(duel, "Fencer").requirements[0].amount == 5
    assert duel.sheet(duel.brisa)["attack"] == 45


def test_a_revision_is_compared_and_restored_with_the_same_preview(duel):
    page = duel.editor.press("Save for everyone", WEAKER)
    assert "Was: Needs Fight 4 → Is: Needs Fight 5" in page.part("#revisions")
    editor = page.follow("Compare or restore")
    assert "Attack 40 → 45" in editor.part("#affected")
    assert "Is: Needs Fight 4" in editor.part("#differences")
    assert len(editor.press("Save for everyone").select("#revisions .line")) == 2
    assert duel.sheet(duel.brisa)["attack"] == 45


def test_each_page_of_revisions_compares_with_the_version_that_followed(prepared, monkeypatch):
    monkeypatch.setattr(revisions, "PAGE", 2)
    for name in "ABC":
        save_entry(prepared.referee.member, prepared.library["duelist"].replace(name=name))
    page = prepared.referee.get(prepared.url("entry", "duelist"), {"page": 2})
    assert "Was: Duelist → Is: A" in page.part("#revisions")


def test_retiring_a_species_and_a_wielded_weapon_changes_no_sheet(duel):
    before = duel.sheet(duel.conceicao)
    duel.referee.get(duel.url("entry", "lobo")).press("Retire")
    duel.referee.get(duel.url("entry", "facao")).press("Retire")
    after = duel.sheet(duel.conceicao)
    assert (after.changes_since(before), after.problems) == ([], [])
    assert "Lobo-guará" not in duel.ana.get(duel.url("party")).press("Build a character")
    duel.referee.get(duel.url("entry", "lobo")).press("Offer it again")
    assert duel.library["lobo"].status == "active"


def test_revealing_a_gift_tells_those_who_now_have_it(prepared):
    table = prepared
    table.write(table.library["pack-mule"].replace(key="gills", name="Gills", hidden=True))
    save_entry(
        table.referee.member, table.library["otter"].replace(effects=(Grant(entry="gills"),))
    )
    assert "Gills is not given while it is hidden" in table.referee.get(table.url("entry", "otter"))
    assert "Gills" not in table.ana.get(table.url("party")).html
    table.referee.get(table.url("entry", "gills")).press("Reveal")
    assert "affects Brisa now Gills" in table.ana.get(table.url("sheet", table.brisa))


def test_house_rules_show_who_is_affected_and_can_be_undone(prepared):
    table = prepared
    page = table.referee.get(table.url("house_rules"))
    more = page.press("Recalculate", starting_points="12", rest_halves="on")
    assert "now: 2 points to spend" in more.part(f"#affected-{table.brisa.id}")
    assert "before: rest does not heal" in more.part(f"#affected-{table.ilse.id}")

    fewer = page.press("Recalculate", starting_points="8")
    assert "2 points too many" in fewer.part("#affected")
    fewer.press("Save the house rules", {f"remedy-{table.brisa.id}": "waive"})
    assert table.campaign.house_rules.starting_points == 8
    assert [len(table.sheet(each).problems) for each in (table.brisa, table.ilse)] == [0, 1]
    assert "Attribute points at level 1: 10 → 8" in table.ana.get(table.url("party"))
    undo(table)
    assert table.campaign.house_rules.starting_points == 10


def test_house_rules_refuse_bad_numbers_and_stale_tabs(table):
    page = table.referee.get(table.url("house_rules"))
    assert page.press("Save the house rules", starting_points="3").status == 422
    page.press("Save the house rules", ties="fail", money=[])
    assert page.press("Save the house rules", starting_points="11").status == 409
    assert table.campaign.house_rules == table.campaign.system.house_rules(ties="fail", money=False)


def test_an_imperial_price_can_be_set_and_unset(db):
    table = Table("imperial")
    page = table.referee.get(table.url("house_rules")).press(
        "Save the house rules", skill_price="3"
    )
    assert table.campaign.house_rules.skill_price == 3
    page.press("Save the house rules", skill_price="")
    assert table.campaign.house == table.campaign.system.house_rules().to_json()


def test_a_stale_editor_says_that_it_would_hide_a_revealed_entry_again(prepared):
    editor = prepared.referee.get(prepared.url("edit_entry", "needle"))
    prepared.referee.get(prepared.url("entry", "needle")).press("Reveal")
    page = editor.press("Save", description="Thin.")
    assert (page.status, prepared.library["needle"].hidden) == (409, False)
    assert "Hidden from the players, as saved no" in page


def test_a_spell_can_be_refunded_when_its_caster_loses_the_pool(db):
    table = imperial_table()
    editor = table.referee.get(table.url("edit_entry", "fae"))
    no_pool = rows(
        "effects", *[{}] * 5, {"type": "pool_multiplier", "pool": "divine", "multiplier": 0}
    )
    editor.press("Save for everyone", no_pool | {f"remedy-{table.wren.id}": "refund"})
    sheet = table.sheet(table.wren)
    assert ([held.entry.key for held in sheet.held("spell")], sheet.problems) == (
        ["spark", "unseen-blow"],
        [],
    )


STORY_CONDITION = {"requirements-1-type": "confirmed", "requirements-1-text": "a fencing master"}


def test_a_new_story_condition_says_whom_it_suspends_and_can_be_confirmed_at_once(prepared):
    table = prepared  # Brisa wields no blade, so none of her values moves
    table.brisa.build = salt_road.BRISA.replace(picks=(Pick(entry="duelist"),)).to_json()
    table.brisa.save()
    editor = table.referee.get(table.url("edit_entry", "duelist"))
    hers = editor.press("Recalculate", STORY_CONDITION).part(f"#affected-{table.brisa.id}")
    assert "Duelist stops working until the referee confirms it" in hers
    assert "No value changes" not in hers
    editor.press("Save for everyone", STORY_CONDITION | {f"remedy-{table.brisa.id}": "confirm"})
    assert not any(held.waiting for held in table.sheet(table.brisa).holdings)


def test_a_refund_says_which_dependant_it_breaks(duel):
    duel.write(Extension(key="riposte", name="Riposte", requirements=(Has(entry="duelist"),)))
    duel.conceicao.build = salt_road.build("lobo", "4/3/2/1", "duelist", "riposte").to_json()
    duel.conceicao.save()
    warning = "A refund would break a rule: Riposte: Needs Duelist"
    assert warning in duel.editor.press("Recalculate", WEAKER).part("#affected")
    page = duel.referee.get(duel.url("entry", "duelist"))
    assert warning in page.part(f"#holder-{duel.conceicao.id}")
    page.press("Refund the pick Conceição")
    assert "Riposte: Needs Duelist" in duel.referee.get(duel.url("history"))


def test_an_entry_says_who_would_lose_it_if_it_were_hidden(prepared):
    page = prepared.referee.get(prepared.url("entry", "swimming"))
    assert "Hiding it changes these sheets: Brisa no longer Swimming" in page
