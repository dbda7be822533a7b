"""Subjects, situations and kinds of weapon: free words, some of which every language shares."""

import unicodedata
from functools import lru_cache

from rules.messages import Message, Text

SENSES = {
    "sight": Message("Sight"),
    "hearing": Message("Hearing"),
    "smell": Message("Smell"),
    "taste": Message("Taste"),
    "touch": Message("Touch"),
}
ELEMENTS = {
    "light": Message("Light"),
    "fire": Message("Fire"),
    "air": Message("Air"),
    "earth": Message("Earth"),
    "water": Message("Water"),
    "ether": Message("Ether"),
}
SITUATIONS = {
    "balance": Message("balance"),
    "climbing": Message("climbing"),
    "courage": Message("courage"),
    "dim light": Message("dim light"),
    "gambling": Message("gambling"),
    "hiding": Message("hiding"),
    "jumping": Message("jumping"),
    "lying": Message("lying"),
    "philosophy": Message("philosophy"),
    "stealing": Message("stealing"),
    "swimming": Message("swimming"),
    "tailing": Message("tailing"),
    "voice": Message("voice"),
}
WEAPON_KINDS = {
    "blade": Message("blade"),
    "bow": Message("bow"),
    "club": Message("club"),
    "polearm": Message("polearm"),
}
KNOWN = SENSES | ELEMENTS | SITUATIONS | WEAPON_KINDS

# Matching cannot depend on who is reading, so other spellings live here and not in a catalogue.
SPELLINGS = {
    "visao": "sight", "audicao": "hearing", "olfato": "smell", "paladar": "taste", "tato": "touch",
    "luz": "light", "fogo": "fire", "ar": "air", "terra": "earth", "agua": "water", "eter": "ether",
    "equilibrio": "balance", "escalada": "climbing", "coragem": "courage", "penumbra": "dim light",
    "apostas": "gambling", "ocultacao": "hiding", "salto": "jumping", "mentira": "lying",
    "filosofia": "philosophy", "furto": "stealing", "natacao": "swimming",
    "perseguicao": "tailing", "voz": "voice",
    "lamina": "blade", "laminas": "blade", "blades": "blade",
    "arco": "bow", "arcos": "bow", "bows": "bow",
    "clava": "club", "clavas": "club", "clubs": "club",
    "haste": "polearm", "hastes": "polearm", "polearms": "polearm",
}  # fmt: skip


def fold(text: str) -> str:
    """Text without its case, accents or spare spaces, for comparing and searching."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    if not letters.isascii():
        letters = "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(letters.split())


@lru_cache(maxsize=4096)
def term(text: str) -> str:
    """The form in which two subjects are equal: " Visão" and "sight" both give "sight"."""
    folded = fold(text)
    return SPELLINGS.get(folded, folded)


def as_stored(text: str) -> str:
    """A subject as it is kept: a known one as its key, any other as typed."""
    return term(text) if term(text) in KNOWN else text


def spoken(text: str) -> Text:
    """A subject as it is shown: a known one in the reader's language, any other as typed."""
    return KNOWN.get(term(text), text)
