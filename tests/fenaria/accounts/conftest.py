import pytest

from fenaria.accounts.models import User
from tests.cast import Person


@pytest.fixture
def guest(visitor):
    """Somebody who has begun a character called Marola from the landing page."""
    visitor.get("/").press("Build a character").press("Surprise me", name="Marola")
    visitor.user = User.objects.get(id=visitor.client.session["_auth_user_id"])
    return visitor


@pytest.fixture
def holder(db):
    """Somebody with an account, signed in on their laptop."""
    person = Person()
    person.email, person.password = "ana@example.org", "salt and otters"
    page = person.get("/accounts/signup/")
    page.press("Make the account", email=person.email, password1=person.password)
    person.user = User.objects.get(email=person.email)
    return person


@pytest.fixture
def invitation(table):
    return table.campaign.invitations.create(role="player").get_absolute_url()
