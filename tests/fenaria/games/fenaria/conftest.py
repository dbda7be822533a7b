import pytest

from fenaria.games.fenaria.fights.services.roster import add_npcs
from tests.campaigns.table.fighting import BANDIT, CAPTAIN, ids_at


@pytest.fixture
def fight(party):
    """The second evening, with Conceição about to act."""
    add_npcs(party.referee.member, [(CAPTAIN, 1), (BANDIT, 4)])
    party.ids = ids_at(party)
    return party
