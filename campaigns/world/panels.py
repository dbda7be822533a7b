from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest

from campaigns.models import Member
from campaigns.world.caching import until_changed
from campaigns.world.index import LISTED
from campaigns.world.models import Kind, Page, QuestState
from characters.models import Character

QUESTS_SHOWN = 5


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    quests = _open_quests(member)
    return {"open_quests": quests[:QUESTS_SHOWN], "more_quests": len(quests) > QUESTS_SHOWN}


@until_changed(256, "world_stamp")
def _open_quests(member: Member) -> list[Page]:
    """Those that the party knows of come first. Each counts the steps that the member sees."""
    seen = Q() if member.is_referee else Q(steps__hidden=False)
    quests = Page.objects.visible_to(member).filter(kind=Kind.QUEST, state=QuestState.OPEN)
    counted = quests.only(*LISTED).annotate(
        step_count=Count("steps", filter=seen),
        steps_done=Count("steps", filter=seen & Q(steps__done=True)),
    )
    return list(counted.order_by("hidden", "-created", "id")[: QUESTS_SHOWN + 1])
