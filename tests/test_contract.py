"""What every system in the registry must do."""

import pytest

from rules.registry import SYSTEMS
from tests.cast import Table


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_surprise_can_be_finished(db, key):
    table = Table(key)
    page = table.ana.get(table.url("party")).press("Build a character").press("Surprise me")
    sheet = page.press("Finish the build")
    assert sheet.status == 200 and "Story" in sheet and "build" not in sheet.path
    for name in ("party", "rules"):
        assert table.ana.get(table.url(name)).status == 200
