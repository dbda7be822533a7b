import pytest

from tests.imperial_cast import imperial_table


@pytest.fixture
def table(db):
    return imperial_table()
