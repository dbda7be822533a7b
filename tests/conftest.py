import secrets
from datetime import UTC, datetime

import pytest
from django.contrib.contenttypes.management import create_contenttypes
from django.db import connection
from django.db.models.signals import post_migrate
from django.utils import timezone, translation
from hypothesis import HealthCheck, settings

from characters.builder import services as building
from rules.fenaria import forecast
from tests.campaigns.sessions.planning import START
from tests.campaigns.table.fighting import whole_party
from tests.cast import Person, Table
from tests.luck import Luck

pytest_plugins = ["tests.interpreter", "tests.ordering"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# The app uses neither, and they would be made again after every test that commits.
post_migrate.disconnect(create_contenttypes)
post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """The test server's threads keep their connections, and PostgreSQL drops no database in use."""
    yield
    if connection.vendor == "postgresql" and connection.settings_dict["NAME"].startswith("test_"):
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language and time zone active on the thread that made it."""
    translation.deactivate()
    timezone.deactivate()


@pytest.fixture(autouse=True)
def luck(request, monkeypatch):
    """No two tests get the same ids, or they would share what is kept between requests."""
    luck = Luck(request.node.nodeid)
    monkeypatch.setattr(secrets, "token_hex", lambda size=32: luck.ids.randbytes(size).hex())
    monkeypatch.setattr(secrets, "randbelow", luck.dice.randrange)
    monkeypatch.setattr(building, "SystemRandom", lambda: luck.surprises)
    return luck


@pytest.fixture
def short_forecasts(monkeypatch):
    """For a walk over every page, which reads none of a forecast's figures."""
    monkeypatch.setattr(forecast, "FIGHTS", 10)


@pytest.fixture
def table(db):
    """Salt Road: a referee, the players Ana and Bia, a spectator, and the sample library."""
    return Table()


@pytest.fixture
def prepared(table):
    """The same table with its homebrew written, and Brisa and Ilse built."""
    return table.prepare()


@pytest.fixture
def visitor(db):
    """Somebody who is not signed in."""
    return Person()


@pytest.fixture
def party(table):
    return whole_party(table)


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
