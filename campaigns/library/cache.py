"""Each process keeps a campaign's parsed library until its stamp changes."""

import json
from collections.abc import Callable
from functools import lru_cache
from weakref import WeakValueDictionary

from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns.games import GAMES
from campaigns.library.models import LibraryEntry
from campaigns.models import Campaign
from rules.library import Entry, Library

_parsed_entries: WeakValueDictionary[tuple[type[Entry], str], Entry] = WeakValueDictionary()


def library_of(campaign: Campaign) -> Library:
    return _cache_for(campaign.id, campaign.system_key)(campaign.library_stamp)


@lru_cache(maxsize=64)
def _cache_for(campaign_id: str, system_key: str) -> Callable[[str], Library]:
    """A campaign's library by its stamp. The last few are kept, for requests that span an edit."""
    return lru_cache(maxsize=3)(lambda _stamp: _load(campaign_id, system_key))


def _load(campaign_id: str, system_key: str) -> Library:
    system = GAMES[system_key].system
    rows = LibraryEntry.objects.filter(campaign_id=campaign_id).order_by("key")
    definitions = rows.values_list("kind", Cast("definition", TextField()))
    entries = (_parse(system.kinds[kind], text) for kind, text in definitions)
    return Library(entries, system.labels)


def _parse(kind: type[Entry], definition: str) -> Entry:
    """Libraries share the entries that read the same, so after an edit only one is parsed."""
    if (entry := _parsed_entries.get((kind, definition))) is None:
        entry = _parsed_entries[kind, definition] = kind.model_validate(json.loads(definition))
    return entry
