"""Typed text as it will read once it is saved. Nothing is created."""

import re

from markupsafe import Markup

from campaigns.models import Member
from campaigns.world.mentions.reading import Reader
from campaigns.world.mentions.resolving import TAGGED, TYPED, resolve
from campaigns.world.mentions.syntax import Ref

NOWHERE = Ref("page", "none")


def preview_of(typed: str, member: Member) -> Markup:
    text = resolve(typed, member, unknown=lambda title, words: NOWHERE.stored(words or title))
    text = TYPED.sub(_as_unrevealed, text)
    return Reader(member, [text], in_page=not member.campaign.personal).prose(text)


def _as_unrevealed(found: re.Match[str]) -> str:
    """A mention that still has its tag is of something hidden from this writer."""
    hidden = TAGGED.fullmatch(found["name"] or "")
    return found["mark"] + NOWHERE.stored(found["words"] or "") if hidden else found[0]
