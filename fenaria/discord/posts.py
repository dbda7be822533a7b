"""Journal events as Discord messages, in which users' words stay words."""

import re
from collections.abc import Sequence
from typing import Any

from campaigns.core.wording import render_message
from campaigns.journal.models import Event
from rules.messages import Text, from_json

LONGEST = 2000  # Discord's limit on a message
SUPPRESS_EMBEDS = 1 << 2
MARKUP = re.compile(r"[\\*_~`|<>\[\]#@:-]")


def length(text: str) -> int:
    """In UTF-16 units, the strictest way in which a length is counted."""
    return len(text.encode("utf-16-le")) // 2


def plain(wording: Text) -> str:
    """One line with its markup escaped, short enough that two always fit a message."""
    text = " ".join(render_message(wording).split())
    most = LONGEST // 4 - 10  # each character may become two units
    return MARKUP.sub(r"\\\g<0>", text if len(text) <= most else f"{text[:most]}…")


def compose(events: Sequence[Event]) -> tuple[dict[str, Any], int]:
    """A message of as many of the events as fit, and the id of the last one in it."""
    content, last = "", 0
    for event in events:
        lines = f"**{plain(event.sentence)}**\n"
        lines += f"-# {plain(from_json(event.detail))}\n" if event.detail else ""
        if length(content + lines) > LONGEST:
            break
        content, last = content + lines, event.id
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    return message, last
