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


@dataclass(frozen=True, kw_only=True)
class Script:
    name: Message
    pitch: Message
    emblem: str
    colour: str = ""
    homebrew: Callable[[], Sequence[Entry]]  # called in the visitor's language
    heroes: Sequence[Hero]  # any further characters are built at random
    evenings: Sequence[Evening]  # repeated as often as need be
    # Given the referee and the finished characters: before the first evening, and after the last.
    equip: Callable[[Member, list[Character]], None]
    play: Callable[[Member, list[Character]], None]
