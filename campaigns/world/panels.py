from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest

from campaigns.models import Member
from campaigns.world.index import LISTED
from campaigns.world.models import Kind, Page, QuestState
from characters.models import Character
from rules.memo import Memo

QUESTS_SHOWN = 5

_quests = Memo[list[Page]](256)


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    key = member.campaign_id, member.id, member.role
    quests = _quests.get(key, lambda: _open_quests(member), member.campaign.world_stamp)
    return {"open_quests": quests[:QUESTS_SHOWN], "more_quests": len(quests) > QUESTS_SHOWN}


def _open_quests(member: Member) -> list[Page]:
    """The quests under way, with those that the party knows of first.

    Each counts the steps that the member sees.
    """
    seen = Q() if member.is_referee else Q(steps__hidden=False)
    quests = Page.objects.visible_to(member).filter(kind=Kind.QUEST, state=QuestState.OPEN)
    counted = quests.only(*LISTED).annotate(
        step_count=Count("steps", filter=seen),
        steps_done=Count("steps", filter=seen & Q(steps__done=True)),
    )
    return list(counted.order_by("hidden", "-created", "id")[: QUESTS_SHOWN + 1])
