"""Words without their case or accents, and the passage of a text that holds some of them."""

import re
from collections.abc import Sequence
from html import escape
from itertools import islice

from markupsafe import Markup

from rules.terms import fold

WORD = re.compile(r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*")  # with accents that were typed apart
MARKDOWN = re.compile(r"\*{2,}|~~|`|(?<!\w)[*_]|[*_](?!\w)|^[ \t]*(?:#+|>+)|\||-{3,}", re.MULTILINE)
# Unicode counts these as letters of their own, and people as accented ones.
STROKED = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"}
)
LEAD, PASSAGE = 50, 180  # letters before the first match, and in all


class Letters(dict[int, str]):
    """A table for `str.translate` that learns each letter as it is met. Signs become spaces."""

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        if not WORD.fullmatch(f"a{letter}"):
            plain = " "
        else:
            plain = "".join(filter(str.isalnum, fold(letter).casefold().translate(STROKED)))
        if code <= 0xFFFF:  # so that the table stays small
            self[code] = plain
        return plain


LETTERS = Letters()


def words_in(text: str) -> list[str]:
    return text.translate(LETTERS).split()


def word_list(text: str) -> str:
    """Each word once, after a space, so that `" " + beginning in word_list(text)` finds any."""
    return " " + " ".join(dict.fromkeys(words_in(text)))


def marked(text: str, wanted: Sequence[str]) -> Markup:
    """Escaped, with each word that begins with one of `wanted` in a `<mark>`."""
    parts, end, beginnings = [], 0, tuple(wanted)
    for word in WORD.finditer(text):
        if word[0].translate(LETTERS).startswith(beginnings):
            parts += [escape(text[end : word.start()]), "<mark>", escape(word[0]), "</mark>"]
            end = word.end()
    return Markup("".join([*parts, escape(text[end:])]))


def passage(text: str, wanted: Sequence[str]) -> Markup:
    """A line or two from where the text has the most of the words, or else from its beginning."""
    at = _best_place(text, wanted)
    start = 0 if at <= LEAD else text.find(" ", at - LEAD, at) + 1 or at
    end = start + PASSAGE
    if end < len(text) and (space := text.rfind(" ", at + LEAD, end)) > 0:
        end = space
    excerpt = " ".join(MARKDOWN.sub("", text[start:end]).split())
    return marked("…" * (start > 0) + excerpt + "…" * (end < len(text)), wanted)


def _best_place(text: str, wanted: Sequence[str]) -> int:
    plain = " " + text.translate(LETTERS)
    needles = [f" {word}" for word in wanted]
    phrase = plain.find("".join(needles))
    places = [phrase] if phrase >= 0 else sorted({plain.find(each) for each in needles} - {-1})
    if not places:
        return 0
    best = max(places, key=lambda at: sum(x in plain[at : at + PASSAGE - LEAD] for x in needles))
    # Counted in words, since a letter can become two or none.
    word = next(islice(WORD.finditer(text), len(plain[:best].split()), None), None)
    return word.start() if word else 0
