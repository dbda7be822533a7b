import pytest

from tests import salt_road


@pytest.fixture
def party(prepared):
    """Brisa ($4), Ilse ($8) and Bruk ($3), whose player is Caio."""
    prepared.caio = prepared.seat("Caio")
    prepared.bruk = prepared.add(prepared.caio, "Bruk", salt_road.BRUK)
    return prepared
