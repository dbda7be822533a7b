"""Who has a campaign's page open. It is kept in memory, and no write or count ever follows it.

Each process names the seats of its own streams to all the others, again and again. A seat that
nobody names any more has gone, so a page load or a crashed process needs no goodbye.
"""

import time

from campaigns.live.announcing import send
from campaigns.live.hub import Nudge, hub

RENEWED = 15  # seconds, well within `hub.PRESENT_FOR`
SEATS_A_NUDGE = 200

_announced: dict[str, tuple[list[str], float]] = {}


def announce_presence() -> None:
    """A background job."""
    now = time.monotonic()
    here = {
        campaign: sorted({each.seat for each in list(listeners)} - {""})
        for campaign, listeners in list(hub.listeners.items())
    }
    for campaign in _announced.keys() - here.keys():
        del _announced[campaign]
    for campaign, seats in here.items():
        told, when = _announced.get(campaign, ([], now))
        if seats != told or now - when > RENEWED:
            _announced[campaign] = seats, now
            for first in range(0, len(seats), SEATS_A_NUDGE):
                send(Nudge(campaign, present=seats[first : first + SEATS_A_NUDGE]))
