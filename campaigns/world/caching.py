"""What takes a search of the whole world is kept until one of the campaign's stamps changes."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.utils.translation import get_language

from campaigns.models import Member

P = ParamSpec("P")
R = TypeVar("R")


def until_changed(
    most: int, stamp_name: str = "text_stamp"
) -> Callable[[Callable[Concatenate[Member, P], R]], Callable[Concatenate[Member, P], R]]:
    """Keeps a selector's latest `most` results, each for one member. Never use it in an action."""

    def decorate(
        select: Callable[Concatenate[Member, P], R],
    ) -> Callable[Concatenate[Member, P], R]:
        @lru_cache(maxsize=most)
        def slot(key: Hashable) -> dict[Hashable, R]:
            return {}

        @wraps(select)
        def cached(member: Member, /, *args: P.args, **kwargs: P.kwargs) -> R:
            campaign = member.campaign
            viewer = campaign.id, member.eyes, member.role, get_language()
            kept = slot((viewer, args, *kwargs.items()))
            stamp = getattr(campaign, stamp_name)
            if (result := kept.get(stamp)) is None:
                kept.clear()
                result = kept[stamp] = select(member, *args, **kwargs)
            return result

        return cached

    return decorate
