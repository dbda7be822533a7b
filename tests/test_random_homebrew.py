"""No entry that can be saved breaks a page."""

import pytest

from tests.cast import Table
from tests.fenaria.api.script import Script
from tests.games import SYSTEMS
from tests.rules.random_rules import random_sheet


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system_key", SYSTEMS)
def test_every_page_that_shows_a_random_library_opens(db, system_key, seed):
    _, sheet, entries = random_sheet(system_key, seed)
    table = Table(system_key)
    table.write(*entries)
    hero = table.add(table.ana, "Hero", sheet.build, sheet.state, status="draft")
    table.campaign.characters.update(status="active")  # whatever rules it breaks

    addresses = [table.url(name) for name in ("party", "table", "library", "print_library")]
    addresses += [table.url(name, hero) for name in ("sheet", "print_sheet")]
    for address in addresses:
        assert (table.ana.get(address).status, table.referee.get(address).status) == (200, 200)
    for entry in {each.kind: each for each in entries}.values():
        assert table.ana.get(table.url("entry", entry.key)).status == 200
    assert Script(table.ana).get(table.url("api:sheet", hero)).json()["values"].keys() == (
        table.sheet(hero).values.keys()
    )
