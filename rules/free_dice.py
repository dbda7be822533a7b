"""Telling a roll from speech, in something typed at the table: `2d6 + Ego sneaking past`."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from rules.amounts import LONGEST, Amount, dice_in
from rules.messages import Message, Refusal
from rules.records import Scope
from rules.vocabulary import Vocabulary, read_amount

MOST_FAILURES = 20  # words in a row that make no amount, after which none is looked for
ANY_DICE = re.compile(r"d[0-9%]", re.IGNORECASE)
# "d20s are the best" is speech, but "4d6kh3" is a roll that cannot be read.
OPENS_WITH_DICE = re.compile(r"\(*[0-9]*d[0-9]++(?![^\W\d_]+\b)", re.IGNORECASE)
PERCENTILE = re.compile(r"(?<![^\W\d])d%", re.IGNORECASE)
MAY_END = re.compile(r"(?<=[\w)\]])(?=\s|[,.:;!?#](?![0-9])|$)")
GOES_ON = re.compile(r"\s*(?:[+*×÷/)]|[-−–](?! [^\W\d_])|x ?[0-9])", re.IGNORECASE)
DASHED_WORD = re.compile(r"\s*[-−–] ([^\W\d_]+)")
BEFORE_A_COMMENT = re.compile(r"\A\s*[-−–—,.:;#]?\s*")
ASKED = re.compile(r"(!?)(?:r|roll|rola|rolar) +(.+)", re.IGNORECASE | re.DOTALL)
ONLY_MARKS = re.compile(r"[!?.]+")


class FreeRoll(NamedTuple):
    amount: Amount
    comment: str


def read_roll(
    typed: str, vocabulary: Callable[[], Vocabulary], *, surely: bool = False
) -> FreeRoll | None:
    """The longest amount with dice that the text begins with, and the rest as its comment.

    None means speech. If it is `surely` a roll, the amount needs no dice, and there must be one.
    """
    if not (surely or ANY_DICE.search(typed[:LONGEST])):
        return None
    if asked := ASKED.fullmatch(typed):
        # "Roll 2d6 for your lives" is said to others, so a bare word needs a bare amount.
        if surely or asked[1]:
            return _read(asked[2], vocabulary, surely=True)
        with suppress(Refusal):
            roll = _read(asked[2], vocabulary, surely=False)
            return roll if roll and not roll.comment else None
    return _read(typed, vocabulary, surely=surely)


def _read(typed: str, vocabulary: Callable[[], Vocabulary], *, surely: bool) -> FreeRoll | None:
    text, names = PERCENTILE.sub("d100", typed, count=1), vocabulary()
    ends = [found.start() for found in MAY_END.finditer(text) if found.start() <= LONGEST]
    best: tuple[Amount, int] | None = None
    fault: Refusal | None = None  # the first that lies beyond `best`
    last = failures = 0
    for end in ends:
        try:
            best, fault = (read_amount(text[:end], names, Scope.DICE), end), None
            failures = 0
        except Refusal as refusal:
            in_brackets = fault and text[:last].count("(") > text[:last].count(")")
            fault = refusal if fault is None or in_brackets else fault
            failures += 1
            if failures > MOST_FAILURES:
                break
        last = end
    if best is None or not (surely or dice_in(best[0])):
        if surely or OPENS_WITH_DICE.match(text):
            raise fault or _fault_in(text, names)
        return None
    amount, rest = best[0], text[best[1] :]
    dashed = DASHED_WORD.match(rest)
    if GOES_ON.match(rest) or (dashed and names.nearest(dashed[1])):
        raise fault or _fault_in(text, names)
    if rest.startswith("!") and ONLY_MARKS.fullmatch(rest):
        raise _fault_in(text, names)  # elsewhere that means exploding dice
    return FreeRoll(amount, BEFORE_A_COMMENT.sub("", rest))


def _fault_in(text: str, names: Vocabulary) -> Refusal:
    try:
        read_amount(text, names, Scope.DICE)
    except Refusal as refusal:
        return refusal
    return Refusal(Message("Enter an amount."))
