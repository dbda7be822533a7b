import pytest

from tests import imperial_cast, salt_road
from tests.cast import Table


@pytest.fixture(params=["fenaria", "imperial"])
def either(request, db):
    """A table of each system, at which Ana plays `hero`."""
    table = Table(request.param)
    build = {"fenaria": salt_road.TAM, "imperial": imperial_cast.BASALT}[request.param]
    table.hero = table.add(table.ana, "Tam", build)
    return table
