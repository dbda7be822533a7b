import pytest


@pytest.fixture
def unhurried(db, short_forecasts, settings, luck):
    """A site with no rate limits, which sends mail."""
    settings.RATE_LIMITED = settings.ACCOUNT_RATE_LIMITS = False
    settings.SENDS_MAIL = True
    return luck
