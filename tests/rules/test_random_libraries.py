"""What holds for every library that could be saved, and whoever holds it."""

from random import Random

import pytest

from rules.effects import Conditional
from rules.field_specs import differences
from rules.library import Library
from rules.records import MAX_TOTAL
from rules.rekeying import rekeyed
from tests.games import SYSTEMS
from tests.rules.random_rules import random_sheet

NPC = {"attack": 10, "defense": 20, "damage_cycle": 20, "movement": 8, "vitality": 4}


def bearers_on(system, sheet):
    numbers = {key: n for key, n in NPC.items() if key in system.npc.model_fields}
    holds = sorted(key for key in sheet.uses() if sheet.library[key].is_in("held"))[:50]
    npc = system.npc(name="Foe", holds=holds, **numbers)
    companions = (system.companion(sheet, each)[1] for each in sheet.state.companions)
    return [sheet.bearer, npc.bearer(sheet.state, sheet.library, sheet.house_rules), *companions]


def numbers_of(bearer):
    on = bearer.with_switches(bearer.index.switches)
    return [
        (
            {key: value.total for key, value in each.values.items()},
            {key: gauge.left for key, gauge in each.resources.items()},
            {condition.key for condition in each.conditions},
            [each.damage_dealt(20, "fire").total, each.damage_taken(20, hit=True).total],
            each.absorbing(15)[0].spent,
        )
        for each in (bearer, on)
    ]


every_library = pytest.mark.parametrize(
    ("system_key", "seed"), [(key, seed) for key in SYSTEMS for seed in range(12)]
)


@every_library
def test_the_order_of_rows_and_of_entries_never_matters(system_key, seed):
    system, sheet, _ = random_sheet(system_key, seed)
    random = Random(seed)

    def shuffled(rows):
        return random.sample(list(rows), len(rows))

    entries = [each.replace(effects=shuffled(each.effects)) for each in sheet.library.values()]
    other = system.revise(
        sheet,
        build=sheet.build.replace(given=shuffled(sheet.build.given)),
        state=sheet.state.replace(conditions=shuffled(sheet.state.conditions)),
        library=Library(shuffled(entries), system.labels),
    )
    for key in shuffled(sheet.values):  # nor does which value is asked for first
        assert other[key] == sheet[key]
    for mine, theirs in zip(bearers_on(system, sheet), bearers_on(system, other), strict=True):
        assert numbers_of(mine) == numbers_of(theirs)


@every_library
def test_every_sum_equals_its_parts_and_every_rule_can_be_read(system_key, seed):
    system, sheet, entries = random_sheet(system_key, seed)
    for bearer in bearers_on(system, sheet):
        for value in bearer.values.values():
            assert sum(part.amount for part in value.parts) == value.total
            assert abs(value.total) <= MAX_TOTAL
            assert "itself" not in " ".join(str(part.source) for part in value.parts)
        for kind in Conditional.__subclasses__():
            assert all(str(each.source) for each in bearer.effects(kind))
    assert all(str(problem.message) for problem in sheet.problems)
    for entry in entries:
        texts = [*entry.does(sheet.library), *entry.needs(sheet.library), *entry.facts()]
        assert not any("{" in str(text) for text in texts)
        assert type(entry).model_validate(entry.to_json()) == entry
        assert differences(entry, entry, sheet.library) == []


@every_library
def test_no_resource_leaves_its_bounds(system_key, seed):
    system, sheet, _ = random_sheet(system_key, seed)
    random, bearer = Random(seed), sheet.bearer
    for _ in range(20):
        key = random.choice([*bearer.resources, "lacking"])
        moves = (
            bearer.moved(key, random.choice([-MAX_TOTAL, -7, -1, 1, 7, MAX_TOTAL])),
            bearer.absorbing(random.randint(0, 20), "fire")[0],
            bearer.refilled(random.choice(["rest", "fight"]), lambda n, sides: [sides] * n),
        )
        bearer = bearer.with_vitals(random.choice(moves))
        assert all(0 <= gauge.left <= gauge.most for gauge in bearer.resources.values())
        assert system.state.model_validate(bearer.vitals.to_json()) == bearer.vitals


@every_library
def test_a_copy_under_other_keys_has_the_same_numbers(system_key, seed):
    system, sheet, entries = random_sheet(system_key, seed)
    keys = {entry.key: f"copy-{entry.key}" for entry in entries}
    needed = sheet.library.with_dependencies(sheet.uses())
    copy = system.revise(
        sheet,
        build=rekeyed(sheet.build, keys),
        state=rekeyed(sheet.state, keys),
        library=Library([rekeyed(entry, keys) for entry in needed], system.labels),
    )
    assert {keys.get(key, key): sheet[key] for key in sheet.values} == {
        key: copy[key] for key in copy.values
    }
