import pytest

from tests.campaigns.table.fighting import whole_party


@pytest.fixture
def party(table):
    return whole_party(table)
