import pytest

from characters.profile.services.overrides import lift_override, override
from characters.services.waivers import waive_problem
from tests import salt_road


def test_the_referee_can_set_any_value_and_lift_it_again(either):
    referee, before = either.referee.member, either.sheet(either.hero)
    for value in before.values:
        override(referee, either.hero.id, value, 9)
    sheet = either.sheet(either.hero)
    assert {sheet[value] for value in sheet.values} == {9}

    page = either.referee.get(either.url("manage", either.hero))
    assert len(page.select("#overrides .row.line form")) == len(before.values)
    page.press("Lift")
    left = either.sheet(either.hero).build.overrides
    assert len(left) == len(before.values) - 1
    for value in left:
        lift_override(referee, either.hero.id, value)
    assert either.sheet(either.hero).changes_since(before) == []


def test_an_override_is_on_the_sheet_and_on_the_record(prepared):
    page = prepared.referee.get(prepared.url("manage", prepared.brisa))
    page.press("Override", value="defense", amount="55", reason="Blessed by the river")
    sheet = prepared.bia.get(prepared.url("sheet", prepared.brisa))
    assert (sheet.value("defense"), "+15 set by the referee" in sheet) == (55, True)
    assert "Brisa's Defense was set to 55, from 40 Blessed by the river" in sheet


@pytest.mark.parametrize(("value", "amount"), [("defense", "-1"), ("defense", "1e9"), ("xp", "1")])
def test_a_bad_override_keeps_what_was_typed(prepared, value, amount):
    page = prepared.referee.get(prepared.url("manage", prepared.brisa))
    page = page.press("Override", value=value, amount=amount, reason="Because")
    assert (page.status, page.select_one("[name=reason]")["value"]) == (422, "Because")
    assert prepared.sheet(prepared.brisa).build.overrides == {}


def test_a_withdrawn_waiver_brings_its_problem_back(prepared):
    build = salt_road.build("otter", "4/3/2/1", "duelist")
    weak = prepared.add(prepared.ana, "Lontra", build, status="draft")
    (problem,) = prepared.sheet(weak).problems
    waive_problem(prepared.referee.member, weak.id, problem.key)
    prepared.referee.get(prepared.url("manage", weak)).press("Withdraw")
    assert prepared.sheet(weak).problems == [problem]
    assert "A waiver for Lontra was withdrawn" in prepared.ana.get(prepared.url("sheet", weak))
