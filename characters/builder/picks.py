"""Reading ticked entries and their subjects from a form: `pick=KEY`, and any `subject-KEY`."""

from collections.abc import Iterable, Sequence

from django.http import QueryDict

from rules.library import Entry, Library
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


def in_use(data: QueryDict) -> set[str]:
    """The entries that are ticked, or that have a subject typed for them."""
    return {*data.getlist("pick"), *(key for key, typed in _typed(data).items() if typed)}


def as_typed(data: QueryDict) -> str:
    """All that a list of entries shows again of a form, for the key of its markup."""
    return repr((data.getlist("pick"), [e for e in data.lists() if e[0].startswith("subject-")]))


def unticked_subjects(data: QueryDict, library: Library) -> dict[str, list[str]]:
    """What to remember for each entry that has a subject box: nothing, if it is ticked."""
    ticked = data.getlist("pick")
    return {
        key: [] if key in ticked else [s for s in typed if len(s) <= LONGEST_SUBJECT][:MAX_PICKS]
        for key, typed in _typed(data).items()
        if key in library
    }


def _typed(data: QueryDict) -> dict[str, list[str]]:
    return {
        name.removeprefix("subject-"): _cleaned(data.getlist(name))
        for name in data
        if name.startswith("subject-")
    }


def _cleaned(typed: list[str]) -> list[str]:
    return [subject for text in typed if (subject := text.replace("\0", "").strip())]


def _subjects(typed: list[str]) -> list[str]:
    subjects = _cleaned(typed)
    if any(len(subject) > LONGEST_SUBJECT for subject in subjects):
        message = Message("A subject can be at most {n} letters long.", n=LONGEST_SUBJECT)
        raise Refusal(message, "pick")
    return [as_stored(subject) for subject in subjects]
