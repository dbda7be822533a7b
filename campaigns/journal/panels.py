from typing import Any

from django.http import HttpRequest

from campaigns.journal.news import LOOKED_AT, news_for
from campaigns.journal.selectors import latest_lines
from campaigns.models import Member
from characters.models import Character

SHOWN = 5


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    recent = latest_lines(member, LOOKED_AT, subject=character.id)
    own = character.player_id == member.id
    news = news_for(request, member, character.id, recent) if own else None
    return {"history_lines": recent[:SHOWN], "history_news": news}


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    recent = latest_lines(member, LOOKED_AT)
    return {"history_lines": recent, "history_news": news_for(request, member, "", recent)}
