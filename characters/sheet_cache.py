"""Each process keeps the sheets that it worked out last, under everything that they came from."""

import json
from functools import lru_cache
from typing import Any

from campaigns.games import GAMES
from campaigns.models import Campaign
from rules.library import Library

MOST_SHEETS = 300


def evaluate(campaign: Campaign, library: Library, build: Any, state: Any, xp: int) -> Any:
    """The sheet for a stored build and state. Requests share it, so never change it in place."""
    return _evaluate(campaign.system_key, library, json.dumps([build, state, campaign.house]), xp)


@lru_cache(maxsize=MOST_SHEETS)
def _evaluate(system_key: str, library: Library, documents: str, xp: int) -> Any:
    system = GAMES[system_key].system
    build, state, house = json.loads(documents)
    return system.evaluate(
        system.build.model_validate(build),
        system.state.model_validate(state),
        xp,
        library,
        system.house_rules.model_validate(house),
    )


@lru_cache(maxsize=1024)
def needs_attention(system_key: str, stored: str) -> bool:
    """Whether this state, as JSON, has somebody who is down or who waits for a roll."""
    state = GAMES[system_key].system.state.model_validate(json.loads(stored))
    everyone = (state, *(each.vitals for each in state.companions))
    return any(each.waits or not each.up for each in everyone)
