from typing import Any

from django.http import HttpRequest

from campaigns.journal.reading import lines, visible_to
from campaigns.models import Member
from characters.history.news import PARTY, news_for
from characters.models import Character

ON_SHEET = 5
ON_PARTY = 8


def on_sheet(request: HttpRequest, member: Member, character: Character) -> dict[str, Any]:
    events = visible_to(member).filter(subject=character.id)
    recent = lines(member, events, ON_SHEET)
    own = character.player_id == member.id
    news = news_for(request, member, character.id, events, recent) if own else None
    return {"history_lines": recent, "history_news": news}


def on_party(request: HttpRequest, member: Member, characters: list[Character]) -> dict[str, Any]:
    events = visible_to(member)
    recent = lines(member, events, ON_PARTY)
    return {
        "history_lines": recent,
        "history_news": news_for(request, member, PARTY, events, recent),
    }
