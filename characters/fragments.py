"""Markup that reads the same on every sheet until the library changes."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from django.utils.translation import get_language

from campaigns.models import Campaign

MOST_FRAGMENTS = 1000


def fragment_cache(campaign: Campaign) -> Callable[..., str]:
    """For `{% call cached(*key) %}`. The key must hold all else that the markup depends on."""
    fragments = _fragments(campaign.id, campaign.library_stamp, get_language())

    def cached(*key: Hashable, caller: Callable[[], str]) -> str:
        if (markup := fragments.get(key)) is None:
            if len(fragments) >= MOST_FRAGMENTS:
                fragments.clear()
            markup = fragments[key] = caller()
        return markup

    return cached


@lru_cache(maxsize=32)
def _fragments(campaign_id: str, stamp: str, language: str) -> dict[Hashable, str]:
    return {}
