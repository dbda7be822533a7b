from datetime import UTC, datetime

import pytest
from django.utils import timezone

from tests.campaigns.sessions.planning import START


@pytest.fixture
def clock(monkeypatch):
    """Runs from 1 March 2027. `clock("2027-03-05 23:00")` sets it, in UTC."""
    offset = [START - datetime.now(UTC)]

    class Shifted(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + offset[0]

    def set_to(moment):
        offset[0] = datetime.fromisoformat(moment).replace(tzinfo=UTC) - datetime.now(UTC)

    monkeypatch.setattr(timezone, "datetime", Shifted)  # which models' defaults read too
    return set_to
