import pytest

from characters.builder.services import surprise
from fenaria.accounts.models import User
from tests.cast import Person


@pytest.fixture
def guest(visitor):
    """Somebody who has begun a character called Marola from the landing page."""
    visitor.client.post("/build/")
    visitor.user = User.objects.get(id=visitor.client.session["_auth_user_id"])
    seat = visitor.user.seats.get()
    surprise(seat, seat.characters.get().id)
    seat.characters.update(name="Marola")
    return visitor


@pytest.fixture
def holder(db):
    """Somebody with an account, signed in on their laptop."""
    person = Person()
    person.email, person.password = "ana@example.org", "salt and otters"
    person.client.post("/accounts/signup/", {"email": person.email, "password1": person.password})
    person.user = User.objects.get(email=person.email)
    return person


@pytest.fixture
def invitation(table):
    return table.campaign.invitations.create(role="player").get_absolute_url()
