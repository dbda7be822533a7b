"""A game's ready-made characters, as they come out in one campaign."""

import json
from functools import lru_cache
from typing import NamedTuple

from campaigns.core.faces import COLOURS, Face, entry_emblem
from campaigns.library.cache import library_of
from campaigns.models import Campaign
from characters.models import STRANGER, Character
from rules.messages import Text
from rules.ready_made import ReadyMade


class Suggestion(NamedTuple):
    ready_made: ReadyMade
    face: Face
    species: Text


def suggestions_for(draft: Character, ready_made: tuple[ReadyMade, ...]) -> list[Suggestion]:
    campaign = draft.campaign
    rules = (campaign.library_stamp, json.dumps(campaign.house))
    return _fitted(campaign, rules, draft.xp, ready_made)


@lru_cache(maxsize=128)
def _fitted(
    campaign: Campaign, _rules: tuple[str, str], xp: int, ready_made: tuple[ReadyMade, ...]
) -> list[Suggestion]:
    """The builder is shown again at every tap, and fitting takes dozens of sheets."""
    system, library = campaign.system, library_of(campaign)
    blank = system.evaluate(system.build(), system.state(), xp, library, campaign.house_rules)
    found = []
    for each, colour in zip(ready_made, COLOURS, strict=False):
        if build := each.fit(blank):
            species = library.get(getattr(build, system.species_field, ""))
            face = Face(entry_emblem(species) if species else STRANGER, colour)
            found.append(Suggestion(each, face, species.title if species else ""))
    return found
