"""Reading an amount as somebody typed it: in either language, any case, with any signs."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal
from difflib import get_close_matches

from rules.amounts import LONGEST, Amount, Name, Token, Unreadable, parse, stored
from rules.messages import Message, Refusal
from rules.records import Scope
from rules.terms import fold

WORD = re.compile(r"(?<=[0-9)])x|[^\W\d_]+|\d+|\S", re.IGNORECASE)
NUMERIC = re.compile(r"[0-9]* ?d[0-9]+|[0-9]+ ?%|[0-9]+\.[0-9]{1,2}(?![0-9])", re.IGNORECASE)
DECIMAL_COMMA = re.compile(r"\s*[0-9]+,[0-9]{1,2}\s*")
SYNTAX = re.compile(r"[0-9]+|[dx]|min|max|\W")
SIGNS = {"×": "*", "x": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "—": "-", ";": ","}
SIGNS |= {"[": "(", "]": ")"}

Spelling = tuple[str, ...]


def _spelling(text: str) -> Spelling:
    return tuple(fold(word).replace("’", "'") for word in WORD.findall(text))


class Vocabulary:
    """The names that may be typed. Where two are spelt alike, the earlier is meant."""

    def __init__(self, spelt: Iterable[tuple[Name, str]]) -> None:
        self.known: dict[Spelling, tuple[Name, str]] = {}
        for name, text in spelt:
            spelling = _spelling(unicodedata.normalize("NFC", text))
            if not all(map(SYNTAX.fullmatch, spelling)):  # "d6" stays a die
                self.known.setdefault(spelling, (name, text))

    def longest(self, words: Spelling) -> tuple[Name, int] | None:
        """The longest name that these words begin with, and how many of them it takes."""
        lengths = (n for n in range(len(words), 0, -1) if words[:n] in self.known)
        return next(((self.known[words[:n]][0], n) for n in lengths), None)

    def nearest(self, word: str, likeness: float = 0.8) -> str:
        """The name of which this may be a misspelling, if there is one."""
        texts = {" ".join(spelling): text for spelling, (_, text) in self.known.items()}
        close = get_close_matches(fold(word), texts, 1, likeness)
        return texts[close[0]] if close else ""

    def unknown(self, word: str) -> Message:
        if name := self.nearest(word, 0.6):
            return Message("no value has this name; the nearest is {name}", name=name)
        return Message("no value has this name")


def read_amount(typed: str, vocabulary: Vocabulary | None, scope: Scope) -> Amount:
    """The amount as it is stored, or a Refusal that says where it cannot be read."""
    if len(typed) > LONGEST:
        raise Refusal(Message("An amount can have at most {n} characters.", n=LONGEST))
    if Scope.SHARES in scope and DECIMAL_COMMA.fullmatch(typed):
        typed = typed.replace(",", ".")
    return stored(parse(list(_tokens(unicodedata.normalize("NFC", typed), vocabulary)), scope))


def _tokens(typed: str, vocabulary: Vocabulary | None) -> Iterator[Token]:
    words, spelling, end = list(WORD.finditer(typed)), _spelling(typed), 0
    for place, word in enumerate(words):
        if (start := word.start()) < end:
            continue
        folded, end = spelling[place], word.end()
        if vocabulary and (found := vocabulary.longest(spelling[place:])):
            text, end = str(found[0]), words[place + found[1] - 1].end()
        elif numeric := NUMERIC.match(typed, start):
            text, end = _numeric(numeric[0].lower().replace(" ", "")), numeric.end()
        elif folded in ("min", "max"):
            text = folded
        elif folded.isalpha() and folded != "x":
            reason = vocabulary.unknown(folded) if vocabulary else Message("names cannot go here")
            raise Unreadable(Token(folded, start, word[0]), reason)
        else:
            text = SIGNS.get(word[0].lower(), word[0])
        yield Token(text, start, typed[start:end])


def _numeric(text: str) -> str:
    """A typed number in its stored form, in which 1.5 is 150%."""
    return f"{int(Decimal(text) * 100)}%" if "." in text else text
