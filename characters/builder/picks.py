"""Reading ticked entries and their subjects from a form: `pick=KEY`, and any `subject-KEY`."""

from collections.abc import Iterable, Sequence

from django.http import QueryDict

from rules.library import Entry
from rules.messages import Message, Refusal
from rules.sheets import MAX_PICKS, Pick
from rules.terms import as_stored

LONGEST_SUBJECT = 80


def read_picks(
    data: QueryDict, offered: Iterable[Entry], before: Sequence[Pick]
) -> tuple[Pick, ...]:
    """Earlier picks keep their order and their confirmation; new ones follow them."""
    entries = {entry.key: entry for entry in offered}
    ticked: dict[tuple[str, str], Pick] = {}
    for key in dict.fromkeys(data.getlist("pick")):
        if key not in entries:
            raise Refusal(Message("One of those is no longer in the library."), "pick")
        for subject in _subjects(data.getlist(f"subject-{key}")) or [""]:
            pick = Pick(entry=key, subject=subject)
            ticked.setdefault(pick.identity, pick)
    if len(ticked) > MAX_PICKS:
        raise Refusal(Message("A character can have at most {n} picks.", n=MAX_PICKS), "pick")
    kept = [
        ticked.pop(old.identity).replace(confirmed=old.confirmed)
        for old in before
        if old.identity in ticked
    ]
    return (*kept, *ticked.values())


def _subjects(typed: list[str]) -> list[str]:
    subjects = [text.replace("\0", "").strip() for text in typed]
    if any(len(subject) > LONGEST_SUBJECT for subject in subjects):
        message = Message("A subject can be at most {n} letters long.", n=LONGEST_SUBJECT)
        raise Refusal(message, "pick")
    return [as_stored(subject) for subject in subjects if subject]
