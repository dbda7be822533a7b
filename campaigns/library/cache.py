"""Each process keeps a campaign's parsed library until its stamp changes."""

import json
from collections.abc import Callable
from functools import lru_cache
from weakref import WeakValueDictionary

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.games import GAMES
from campaigns.library.models import LibraryEntry
from campaigns.models import Campaign
from campaigns.queries import compiled
from rules.library import Entry, Library

_in_use: WeakValueDictionary[tuple[type[Entry], str], Entry] = WeakValueDictionary()


def library_of(campaign: Campaign) -> Library:
    return _shelf(campaign.id, campaign.system_key)(campaign.library_stamp)


@lru_cache(maxsize=64)
def _shelf(campaign_id: str, system_key: str) -> Callable[[str], Library]:
    """A campaign's library by its stamp. The last few are kept, for requests that span an edit."""
    return lru_cache(maxsize=3)(lambda _stamp: _parsed(campaign_id, system_key))


def _parsed(campaign_id: str, system_key: str) -> Library:
    system = GAMES[system_key].system
    entries = (_entry(system.kinds[kind], text) for kind, text in _definitions(campaign_id))
    return Library(entries, system.labels)


@compiled
def _definitions(campaign_id: str) -> QuerySet[LibraryEntry, tuple[str, str]]:
    rows = LibraryEntry.objects.filter(campaign_id=campaign_id).order_by("key")
    return rows.values_list("kind", Cast("definition", TextField()))


def _entry(kind: type[Entry], definition: str) -> Entry:
    """Libraries share the entries that read the same, so after an edit only one is parsed."""
    if (entry := _in_use.get((kind, definition))) is None:
        entry = _in_use[kind, definition] = kind.model_validate(json.loads(definition))
    return entry
