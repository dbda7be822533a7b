"""Kinds of event. History stores a kind's key and values, and makes the sentence when shown."""

from functools import cache
from importlib import import_module
from typing import Any

from django.conf import settings

from rules.messages import PLACEHOLDER, Detail, Message, Plural, Text, from_json

TOPICS = (
    "build",
    "xp",
    "gear",
    "roll",
    "play",
    "library",
    "campaign",
    "people",
    "world",
    "sessions",
)
# Events from before there were kinds. Their one value, `sentence`, is the whole stored message.
VERBATIM = "verbatim"
OF_IMPORT = "of_import"  # among the values of an import's Undo or Redo

_kinds: dict[str, "EventKind"] = {}


class Sentence(Message):
    """A kind's wording with its values, which is what `Act.log_event` takes."""

    kind: "EventKind"


class PluralSentence(Sentence, Plural):
    pass


class EventKind:
    """Declared at module level. The key, `topic.what`, is stored for good; the wording is not."""

    def __init__(self, key: str, wording: str, plural: str = "") -> None:
        self.key, self.wording, self.plural = key, wording, plural
        self.topic = key.partition(".")[0]
        self.placeholders = frozenset(PLACEHOLDER.findall(wording + plural))
        if self.topic not in TOPICS:
            raise ValueError(f"The event kind {key} must begin with one of {TOPICS}")
        if key in _kinds:
            raise ValueError(f"The event kind {key} is declared twice")
        _kinds[key] = self

    def __call__(self, **values: Detail) -> Sentence:
        if missing := self.placeholders - values.keys():
            raise TypeError(f"The event kind {self.key} needs {sorted(missing)}")
        return self.sentence(values)

    def sentence(self, values: dict[str, Detail]) -> Sentence:
        sentence: Sentence
        if self.plural and isinstance(n := values.get("n"), int):
            others = {name: value for name, value in values.items() if name != "n"}
            sentence = PluralSentence(self.wording, self.plural, n, **others)
        else:
            sentence = Sentence(self.wording, **values)
        sentence.kind = self
        return sentence


@cache
def all_kinds() -> dict[str, EventKind]:
    """Each kind is declared beside its action, and the URLconf imports every action."""
    import_module(settings.ROOT_URLCONF)
    return _kinds


def tells_of_import(kind: str, data: dict[str, Any]) -> bool:
    """Of one, or of its Undo or Redo. Reversing it may change many thousands of rows."""
    return kind.endswith("imported") or OF_IMPORT in data


def sentence_of(kind: str, data: dict[str, Any]) -> Text:
    """An imported file may name a kind that this site lacks, which reads as its key."""
    values = {name: from_json(value) for name, value in data.items()}
    if kind == VERBATIM:
        sentence = values.get("sentence")
        return sentence if isinstance(sentence, str | Message) else kind
    known = all_kinds().get(kind)
    return known.sentence(values) if known else kind
