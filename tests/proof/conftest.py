import secrets
from random import Random

import pytest


@pytest.fixture
def unhurried(db, short_forecasts, settings, monkeypatch, request):
    """A site with no rate limits, and with the same ids and dice each run."""
    settings.RATE_LIMITED = settings.ACCOUNT_RATE_LIMITS = False
    settings.SENDS_MAIL = True
    random = Random(request.node.name)  # two tests' campaigns must not share a cached library
    monkeypatch.setattr(secrets, "token_hex", lambda size: random.randbytes(size).hex())
    monkeypatch.setattr(secrets, "randbelow", random.randrange)
