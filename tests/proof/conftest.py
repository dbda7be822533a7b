import pytest


@pytest.fixture
def unhurried(db, short_forecasts, settings, luck):
    """A site with no rate limits, which sends mail."""
    settings.RATE_LIMITED = settings.ACCOUNT_RATE_LIMITS = False
    settings.SENDS_MAIL = True
    random = Random(request.node.name)  # two tests' campaigns must not share a cached library
    monkeypatch.setattr(secrets, "token_hex", lambda size: random.randbytes(size).hex())
    monkeypatch.setattr(secrets, "randbelow", random.randrange)
    return random
