"""What a system's sample campaign is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Member
from characters.models import Character
from rules.library import Entry
from rules.messages import Message
from rules.sheets import BaseBuild


class Hero(NamedTuple):
    name: str
    player: str
    build: BaseBuild
    biography: Message


class Evening(NamedTuple):
    title: Message
    recap: Message


class Lore(NamedTuple):
    """A page. In its texts, `{key}` mentions the page with that key, and `{hero}` a character."""

    kind: str
    title: Message
    emblem: str
    text: Message
    parent: str = ""
    hidden: bool = False
    by_player: bool = False
    tags: Sequence[Message] = ()
    secrets: Sequence[Message] = ()  # the first player knows all but the first
    steps: Sequence[Message] = ()  # the first is done
    xp: int = 0
    reward: str = ""  # the key of a piece of gear
    npc_emblem: str = ""  # picks its stat block from the bestiary


@dataclass(frozen=True, kw_only=True)
class Script:
    name: Message
    pitch: Message
    emblem: str
    colour: str = ""
    homebrew: Callable[[], Sequence[Entry]]  # called in the visitor's language
    heroes: Sequence[Hero]  # any further characters are built at random
    world: dict[str, Lore]
    evenings: Sequence[Evening]  # repeated as often as need be
    # Given the referee and the finished characters: before the first evening, and after the last.
    equip: Callable[[Member, list[Character]], None]
    play: Callable[[Member, list[Character]], None]
