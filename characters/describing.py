"""A sheet, or the difference between two, in a line of words."""

from rules.messages import Message, Text, listed
from rules.system import AnySheet


def holdings_in_words(sheet: AnySheet) -> Text:
    return listed(_titles(sheet))


def value_changes(before: AnySheet, after: AnySheet) -> list[Text]:
    return [
        Message("{value} {old} → {new}", value=after.library.label(key), old=old, new=new)
        for key, old, new in after.changes_since(before)
    ]


def build_changes(before: AnySheet, after: AnySheet) -> Text:
    had, has = _titles(before), _titles(after)
    gained = [Message("now {name}", name=name) for name in has if name not in had]
    lost = [Message("no longer {name}", name=name) for name in had if name not in has]
    return listed([*gained, *lost, *value_changes(before, after)])


def _titles(sheet: AnySheet) -> list[Text]:
    return [*sheet.summary, *(held.shown if held.given else held.title for held in sheet.holdings)]
