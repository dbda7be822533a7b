"""A row's before and after, as the journal stores them.

`before` is null for a new row and `after` for a deleted one; the other side is then the whole row.
Otherwise they are a difference (see `diffs`), so that a wound does not stand in the way of undoing
a purchase, and history grows with the change and not with the sheet.
"""

from datetime import date
from decimal import Decimal
from typing import Any, NotRequired, TypedDict

from django.apps import apps

from campaigns.core.versions import version_of
from campaigns.journal import diffs
from campaigns.journal.documents import VERSION, upgrade, values_at
from campaigns.rows import Columns, Row


class Change(TypedDict):
    model: str
    id: str
    before: Columns | None
    after: Columns | None
    # For each of the model's `undone_whole` paths that changed, a digest of what it became.
    whole: NotRequired[dict[str, str]]


def as_json(columns: Columns) -> Columns:
    return {name: _plain(value) for name, value in columns.items()}


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    return value.isoformat() if isinstance(value, date) else value


def change_of(model: type[Row], id: str, before: Columns | None, after: Columns | None) -> Change:
    change = Change(model=model._meta.label_lower, id=id, before=before, after=after)
    if before is not None and after is not None:
        change["before"], change["after"] = diffs.difference(before, after)
        digests = {path: _digest(after, path) for path in model.undone_whole}
        if whole := {path: new for path, new in digests.items() if new != _digest(before, path)}:
            change["whole"] = whole
    return change


def _digest(columns: Columns, path: str) -> str:
    return version_of(list(values_at(columns, path)))


def reverted(current: Columns | None, change: Change) -> Columns | None:
    """A row's columns without the change, or `None` for no row. Raises `Diverged`."""
    before, after = change["before"], change["after"]
    if (current is None) != (after is None):
        raise diffs.Diverged(())
    if current is None or after is None:
        return before
    if before is None:
        if any(current.get(name, value) != value for name, value in after.items()):
            raise diffs.Diverged(())
        return None
    for path, digest in change.get("whole", {}).items():
        if _digest(current, path) != digest:
            raise diffs.Diverged(tuple(path.partition(".*")[0].split(".")))
    columns: Columns = diffs.apply(current, after, before)
    return columns


def upgraded(change: Change, version: int) -> Change:
    """A change that was journalled at `version`, as it applies to today's rows."""
    if version == VERSION:
        return change
    label, sides = change["model"], [change["before"], change["after"]]
    if version == 1:
        label = "play.storedfight" if label == "imperial.turnorder" else label
        before, after = (upgrade(label, _nested(side), version) for side in sides)
        return change_of(apps.get_model(label), change["id"], before, after)
    before, after = (upgrade(label, side, version) for side in sides)
    return Change(model=label, id=change["id"], before=before, after=after)  # no digest survives


def _nested(parts: Columns | None) -> Columns | None:
    """Version 1 kept whole values, under names such as "state.belongings".

    Its Imperial fights had a model of their own, whose `order` is now a fight's `state`.
    """
    if parts is None:
        return None
    columns: Columns = {}
    for part, value in parts.items():
        column, _, key = part.partition(".")
        column = "state" if column == "order" else column
        columns[column] = columns.get(column, {}) | {key: value} if key else value
    return columns
