"""A stored mention holds no title: `[[page:ID]]`, `[[entry:KEY|words]]`, `![[picture:ID]]`."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from django.utils.crypto import salted_hmac

from rules.terms import fold

STORED = re.compile(
    r"(?:!(?=\[\[picture:))?"
    r"\[\[(page|character|entry|session|picture):([^\s\[\]|]{1,60})(?:\|([^\[\]\n]{1,300}))?\]\]"
)
NOT_IN_A_NAME = re.compile(r"[\s\[\]|]+")


class Ref(NamedTuple):
    """What is mentioned. An entry's id is its key."""

    kind: str
    id: str

    def stored(self, words: str = "") -> str:
        words = re.sub(r"[\s\[\]]+", " ", words).strip()[:300]
        mark = "!" if self.kind == "picture" else ""
        return f"{mark}[[{self.kind}:{self.id}{'|' if words else ''}{words}]]"

    @property
    def needle(self) -> str:
        """The text that every stored mention of it begins with, for a database to look for."""
        return f"[[{self.kind}:{self.id}"

    @property
    def tag(self) -> str:
        """Six characters that stand for it in an editor, where its name is secret or shared."""
        return salted_hmac("mention", self.needle, algorithm="sha256").hexdigest()[:6]


def refs_in(text: str) -> set[Ref]:
    return {Ref(kind, id) for kind, id, _ in STORED.findall(text)} if "[[" in text else set()


def rewrite(text: str, replace: Callable[[Ref, str], str]) -> str:
    """Put `replace(ref, words)` in the place of each stored mention and picture."""
    return STORED.sub(lambda found: replace(Ref(found[1], found[2]), found[3] or ""), text)


def shortened(text: str, length: int) -> str:
    """The beginning of a text, cut between words and never within a mention."""
    if len(text) <= length:
        return text
    end = length
    for found in STORED.finditer(text):
        if found.start() < length <= found.end():
            return text[: found.end()] + "…" * (found.end() < len(text))
        if found.end() < length:
            end = max(found.end(), text.rfind(" ", found.end(), length))
    if end == length and " " in text[:length]:
        end = text.rfind(" ", 0, length)
    return text[:end] + "…"


def typeable(name: str) -> str:
    """A name without the signs that would end its mention."""
    return NOT_IN_A_NAME.sub(" ", name).strip()


@lru_cache(maxsize=16384)
def match_key(name: str) -> str:
    """The form in which two names are the same: no case, accents or brackets."""
    return fold(typeable(name))
