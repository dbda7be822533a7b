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
