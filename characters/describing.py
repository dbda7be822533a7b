"""A sheet, or the difference between two, in a line of words."""

from rules.messages import Message, Text
from rules.system import AnySheet


def holdings_in_words(sheet: AnySheet) -> Message:
    return Message("{list}", list=(*sheet.summary, *(held.title for held in sheet.holdings)))


def value_changes(before: AnySheet, after: AnySheet) -> list[Text]:
    return [
        Message("{value} {old} → {new}", value=after.library.label(key), old=old, new=new)
        for key, old, new in after.changes_since(before)
    ]


def build_changes(before: AnySheet, after: AnySheet) -> Text:
    had = [*before.summary, *(held.title for held in before.holdings)]
    has = [*after.summary, *(held.title for held in after.holdings)]
    changes = (
        *(Message("now {name}", name=name) for name in has if name not in had),
        *(Message("no longer {name}", name=name) for name in had if name not in has),
        *value_changes(before, after),
    )
    return Message("{list}", list=changes) if changes else ""
