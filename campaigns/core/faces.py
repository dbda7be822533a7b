"""How a character, NPC, entry or campaign is pictured, and what it gets if nobody has chosen."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple
from zlib import crc32

from django.conf import settings
from django.utils import translation

from campaigns.core.default_emblems import BY_KIND, BY_SAMPLE, BY_WORD
from campaigns.core.emblems import EMBLEMS
from campaigns.core.wording import render_message
from rules.library import Entry
from rules.messages import Message
from rules.npcs import BaseNpc
from rules.terms import fold

# Each has a class in kit.css. Neighbours differ most, since they are handed out in this order.
COLOURS = {
    "teal": Message("Teal"),
    "plum": Message("Plum"),
    "amber": Message("Amber"),
    "blue": Message("Blue"),
    "olive": Message("Olive"),
    "rose": Message("Pink"),
    "violet": Message("Violet"),
    "green": Message("Green"),
    "brown": Message("Brown"),
    "sky": Message("Sea blue"),
    "ochre": Message("Ochre"),
    "slate": Message("Slate"),
}
FOE_COLOUR = "red"  # which nobody can choose


class Face(NamedTuple):
    emblem: str
    colour: str = "slate"
    shape: Literal["friend", "foe", "thing"] = "friend"
    portrait: str = ""  # an address; the picture takes the emblem's place


def colour_for(key: str) -> str:
    """A steady colour for whatever has none of its own."""
    return list(COLOURS)[crc32(key.encode()) % len(COLOURS)]


def unused_colour(taken: Iterable[str]) -> str:
    """The first of the colours that the fewest have."""
    return min(COLOURS, key=Counter(taken).__getitem__)


def emblem_for(chosen: str, name: str, otherwise: str) -> str:
    """A file from another version may name an emblem that this one lacks."""
    return chosen if chosen in EMBLEMS else suggested_by(name) or otherwise


def entry_emblem(entry: Entry) -> str:
    if entry.emblem not in EMBLEMS and entry.key in BY_SAMPLE:
        return BY_SAMPLE[entry.key]
    return emblem_for(entry.emblem, entry.name, BY_KIND.get(entry.kind, "beveled-star"))


def entry_face(entry: Entry) -> Face:
    """Creatures are round, like the characters that they become. All else is a tile."""
    if entry.kind in ("species", "race", "companion"):
        return Face(entry_emblem(entry), colour_for(entry.key))
    return Face(entry_emblem(entry), shape="thing")


def npc_face(npc: BaseNpc, foe: bool = True) -> Face:
    emblem = emblem_for(npc.emblem, npc.name, "hooded-figure")
    return Face(emblem, FOE_COLOUR, "foe") if foe else Face(emblem, colour_for(npc.name))


@lru_cache(maxsize=4096)
def suggested_by(name: str) -> str:
    """The emblem whose name is the longest within this one: "Lobo-guará" gives the wolf."""
    words, emblems = _words(name), _emblems_by_words()
    found = [each for each in emblems if each in words]
    return emblems[max(found, key=len)] if found else ""


def _words(text: str) -> str:
    """The text's words, without accents or a final s, and with a space on each side."""
    return f" {' '.join(word.removesuffix('s') for word in re.findall('[a-z]+', fold(text)))} "


@cache
def _emblems_by_words() -> dict[str, str]:
    """In every language, so that the default does not depend on who is reading."""
    emblems: dict[str, str] = {}
    for language, _name in reversed(settings.LANGUAGES):
        with translation.override(language):
            emblems |= {_words(render_message(label)): name for name, label in EMBLEMS.items()}
    return emblems | {_words(word): name for name, words in BY_WORD.items() for word in words}
