from campaigns.models import Member
from characters.models import Character


def add(referee: Member, party: list[Character]) -> None:
    """The demo's talk."""
