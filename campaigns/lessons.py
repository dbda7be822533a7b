"""What each game gives the guide for newcomers: one character, one problem and one roll."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.messages import Message


class ShownDie(NamedTuple):
    number: int
    sides: int = 6
    caption: Message | None = None
    counts: bool | None = None  # where each die succeeds or fails by itself


class FirstRoll(NamedTuple):
    dice: Sequence[ShownDie]
    success: bool
    verdict: Message
    working: Message


class Lesson(NamedTuple):
    emblem: str
    who: Message
    scores: Sequence[tuple[Message, int]]
    steps: Sequence[Message]  # how a roll is made and read
    edge: Message  # something that helps, which the reader can switch on
    chance: Callable[[bool], Fraction]  # with the edge or without
    roll: Callable[[bool], FirstRoll]
