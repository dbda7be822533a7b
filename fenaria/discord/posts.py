"""Events and talk as Discord messages, in which users' words stay words."""

import re
from collections.abc import Iterable
from datetime import datetime
from heapq import merge
from typing import Any

from campaigns.core.wording import dotted, render_message
from campaigns.journal.models import Event
from campaigns.library.cache import library_of
from campaigns.table.talk.models import ChatMessage, Kind
from campaigns.world.mentions import reading
from fenaria.discord.models import Webhook
from rules.amounts import words
from rules.messages import Message, Text, from_json

LONGEST = 2000  # Discord's limit on a message
SUPPRESS_EMBEDS = 1 << 2
MARKUP = re.compile(r"[\\*_~`|<>\[\]#@:-]")


def length(text: str) -> int:
    """A text's length in UTF-16 units, the strictest way in which a length is counted."""
    return len(text.encode("utf-16-le")) // 2


def plain(wording: Text) -> str:
    """One line with its markup escaped, short enough that two always fit a message."""
    text = " ".join(render_message(wording).split())
    most = LONGEST // 4 - 10  # each character may become two units
    return MARKUP.sub(r"\\\g<0>", text if len(text) <= most else f"{text[:most]}…")


def compose(
    hook: Webhook, events: Iterable[Event], talk: Iterable[ChatMessage]
) -> tuple[dict[str, Any], int, datetime]:
    """A message of as much as fits, and how far that takes the events and the talk."""
    content, last, last_said = "", hook.posted, hook.talk_posted
    news: Iterable[Event | ChatMessage] = merge(events, talk, key=_moment)
    for each in news:
        lines = _event(each) if isinstance(each, Event) else _talk(hook, each)
        if length(content + lines) > LONGEST:
            break
        content += lines
        last, last_said = (each.id, last_said) if isinstance(each, Event) else (last, each.at)
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    return message, last, last_said


def _moment(news: Event | ChatMessage) -> datetime:
    return news.action.at if isinstance(news, Event) else news.at


def _event(event: Event) -> str:
    detail = f"-# {plain(from_json(event.detail))}\n" if event.detail else ""
    heading = plain(event.sentence)
    if isinstance(when := from_json(event.data.get("when")), datetime):
        # Discord shows this in each reader's own time.
        heading = heading.replace(plain(render_message(when)), f"<t:{int(when.timestamp())}:F>")
    return f"**{heading}**\n{detail}"


def _talk(hook: Webhook, message: ChatMessage) -> str:
    """A roll's comment is talk, and goes only where talk does."""
    name, campaign = message.title, hook.campaign
    text = reading.plain(message.text, campaign) if hook.posts_talk else ""
    if message.kind == Kind.ROLL:
        amount = words(message.amount, library_of(campaign))
        rolled = Message("{name} rolls {amount}", name=name, amount=amount)
        detail = dotted((", ".join(str(face) for face, _ in message.dice), text))
        heading = (
            f"**{plain(Message('{name}: {reason}', name=rolled, reason=message.total or 0))}**"
        )
        return f"{heading}\n-# {plain(detail)}\n" if detail else f"{heading}\n"
    if message.kind == Kind.DRAW and message.table:
        name = Message("{name} draws from {table}", name=name, table=message.table)
    return f"**{plain(name)}**: {plain(text)}\n"
