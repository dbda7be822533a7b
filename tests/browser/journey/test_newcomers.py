"""Five people who have never seen the app take a campaign from its pitch to another server.

`newcomers/` has a module for each part, and one for what each game does in its own way.
"""

import httpx
import pytest

from tests.browser.journey.newcomers import evenings, fenaria, imperial, joining, moving, preparing
from tests.browser.journey.newcomers.people import gathered
from tests.proof.calls import FULL
from tests.proof.site import PATIENCE, Site

# Salt Road is already in Fenária, so the ordinary suite plays the other game.
TELLINGS = {"imperial": (imperial, "en")}
if FULL:
    TELLINGS |= {"fenaria": (fenaria, "en"), "portuguese": (fenaria, "pt-br")}


@pytest.fixture
def other_server(tmp_path):
    """A second Fenária with an empty database, not yet started."""
    with Site.warm(tmp_path / "other") as server:
        yield server


def warmed(address):
    """A server's first page also imports its views and builds its bundles."""
    httpx.get(address, timeout=PATIENCE, trust_env=False).raise_for_status()
    return address


@pytest.mark.long
@pytest.mark.parametrize(("game", "language"), TELLINGS.values(), ids=TELLINGS)
def test_a_first_campaign(site, open_page, other_server, game, language):
    with gathered(open_page, warmed(site), language) as group:
        invitation = preparing.play(group, game)
        joining.play(group, game, invitation)
        other_server.start()  # it migrates while they play
        evenings.first_evening(group, game)
        evenings.the_week_between(group, game)
        evenings.second_evening(group, game)
        moving.play(group, game, open_page, warmed(other_server.ready().url))
