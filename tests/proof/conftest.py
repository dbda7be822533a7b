import pytest

from campaigns import shared_reads
from campaigns.journal import actions
from tests.proof.calls import servers_connection


@pytest.fixture
def unhurried(db, short_forecasts, settings, luck):
    """A site with no rate limits, which sends mail."""
    settings.RATE_LIMITED = settings.ACCOUNT_RATE_LIMITS = False
    settings.SENDS_MAIL = True
    return luck


@pytest.fixture
def reads_are_shared(monkeypatch):
    """Each `Call` gets what others' requests have read, as on a server, though it is taken back."""
    for module in (shared_reads, actions):
        monkeypatch.setattr(module, "connection", servers_connection)
