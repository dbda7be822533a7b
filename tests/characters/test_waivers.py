"""A waiver is for the one rule that was waived."""

import pytest

from campaigns.library.services.entries import save_entry
from rules.effects import Forbid
from rules.fenaria.system import FENARIA
from rules.requirements import AtLeast, FirstPick, Has
from rules.waivers import dormant, rekeyed_waivers
from tests import salt_road
from tests.salt_road import build

FIGHT_4, LUCK_3 = AtLeast(value="fight", amount=4), AtLeast(value="luck", amount=3)
WEAK = build("otter", "4/3/2/1", "duelist")  # Fight 3 and Luck 2
BROAD = {"unqualified:duelist:": 1}  # as the first release stored it


@pytest.fixture(params=["waived now", "waived by the first release"])
def waived(request, prepared):
    table = prepared
    table.brisa.build = WEAK.replace(waived={} if "now" in request.param else BROAD).to_json()
    table.brisa.save()
    if "now" in request.param:
        table.referee.get(table.url("sheet", table.brisa)).press("Waive")
    assert rules(table) == ([], ["Duelist: Needs Fight 4; you have 3"])
    return table


def rules(table):
    sheet = table.sheet(table.brisa)
    return tuple([str(each.message) for each in found] for found in (sheet.problems, sheet.waived))


def edit(table, key, **changes):
    save_entry(table.referee.member, table.library[key].replace(**changes))


def test_it_does_not_excuse_the_rule_that_replaces_it(waived):
    editor = waived.referee.get(waived.url("edit_entry", "duelist"))
    luck = {"requirements-0-type": "at_least:luck", "requirements-0-amount": "3"}
    assert "Would break a rule: Duelist: Needs Luck 3" in editor.press("Recalculate", luck)
    editor.press("Save for everyone", luck)
    assert rules(waived) == (["Duelist: Needs Luck 3; you have 2"], [])
    waived.referee.get(waived.url("party")).press("Undo")
    assert rules(waived) == ([], ["Duelist: Needs Fight 4; you have 3"])


def test_it_goes_on_excusing_its_own_rule_beside_a_new_one(waived):
    edit(waived, "duelist", requirements=(FIGHT_4, LUCK_3))
    assert rules(waived) == (
        ["Duelist: Needs Luck 3; you have 2"],
        ["Duelist: Needs Fight 4; you have 3"],
    )


def test_it_does_not_excuse_never(waived):
    edit(waived, "otter", effects=(Forbid(entry="duelist"),))
    assert rules(waived) == (["Duelist: Never for Otter"], [])


def test_it_does_not_excuse_a_species_that_forbids_the_pick(waived):
    waived.write(
        waived.library["otter"].replace(key="eel", name="Eel", effects=[Forbid(entry="duelist")])
    )
    waived.referee.get(waived.url("builder", waived.brisa)).press("Save the changes", species="eel")
    assert rules(waived) == (["Duelist: Never for Eel"], [])


@pytest.mark.parametrize("requirements", [(FIGHT_4,), ()], ids=["in use", "dormant"])
def test_it_is_listed_and_can_be_withdrawn(waived, requirements):
    if not requirements:
        edit(waived, "duelist", requirements=())
    page = waived.referee.get(waived.url("manage", waived.brisa))
    assert "waived Duelist: Needs Fight 4" in page.part("#overrides")
    assert ("excuses nothing at present" in page) == (not requirements)
    assert "waived" not in page.press("Withdraw").part("#overrides")
    edit(waived, "duelist", requirements=(FIGHT_4,))
    assert rules(waived) == (["Duelist: Needs Fight 4; you have 3"], [])


def test_a_stale_page_waives_nothing_that_it_did_not_show(prepared):
    prepared.brisa.build = WEAK.to_json()
    prepared.brisa.save()
    page = prepared.referee.get(prepared.url("sheet", prepared.brisa))
    edit(prepared, "duelist", requirements=(LUCK_3,))
    page.press("Waive")
    assert rules(prepared) == (["Duelist: Needs Luck 3; you have 2"], [])


def test_a_released_waiver_of_several_rules_excuses_them_all():
    duelist = salt_road.LIBRARY["duelist"].replace(requirements=(FIGHT_4, LUCK_3))
    library = salt_road.LIBRARY.including(duelist)
    sheet = salt_road.sheet(WEAK.replace(waived={"unqualified:duelist:": 2}), library=library)
    narrow = FENARIA.revise(sheet, library=library)
    assert [(len(each.waived), each.problems) for each in (sheet, narrow)] == [(2, [])] * 2
    assert len(narrow.build.waived) == 2
    assert len(salt_road.sheet(WEAK.replace(waived=BROAD), library=library).problems) == 2


def test_every_dormant_waiver_has_words():
    needs = (
        Has(entry="affinities", subject="Fire"),
        Has(entry="lie", same_subject=True),
        FirstPick(),
    )
    keys = [f"{need.rule}|unqualified:duelist:" for need in needs]
    keys += ["never=otter|unqualified:lie:", "points", "minimum:ego", "at_least=x:y|from a file"]
    sheet = salt_road.sheet(salt_road.BRISA.replace(waived=dict.fromkeys(keys, 1)))
    assert [str(words) for _, words in dormant(sheet, FENARIA.rule_names)] == [
        "Duelist: Needs Affinities: Fire",
        "Duelist: Needs Lie in the same subject",
        "Duelist: Must be the first one picked",
        "Lie: Never for Otter",
        "Attribute points",
        "Ego: The minimum score",
        "from a file",
    ]


def test_a_waiver_follows_both_of_its_entries_to_new_keys():
    waivers = {"has=a:fire|unqualified:b:a|b": 1, "never=b|unqualified:a:": 2, "points": 3}
    assert rekeyed_waivers(waivers, {"a": "x", "b": "y"}) == {
        "has=x:fire|unqualified:y:a|b": 1,
        "never=y|unqualified:x:": 2,
        "points": 3,
    }
