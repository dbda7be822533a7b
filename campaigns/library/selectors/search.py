"""Finding entries by any of their words, whatever the case and accents."""

from collections.abc import Iterable

from campaigns.core.wording import by_name, dotted
from rules.field_specs import passages
from rules.library import E, Entry, Library
from rules.terms import fold


def search_entries(
    words: str, entries: Iterable[E], names: Library, kinds: Iterable[str]
) -> list[E]:
    """The entries that hold every word: kind by kind, by name, with the retired ones last."""
    if wanted := fold(words).split():
        texts = ((entry, fold(full_text(entry, names))) for entry in entries)
        entries = [entry for entry, text in texts if all(word in text for word in wanted)]
    place = {kind: n for n, kind in enumerate(kinds)}
    return sorted(by_name(entries), key=lambda e: (place[e.kind], e.status == "retired"))


def full_text(entry: Entry, names: Library) -> str:
    prose = (text for _, text in passages(entry))
    return dotted((entry.title, *entry.facts(), *entry.needs(names), *entry.does(names), *prose))
