"""The difference between two JSON documents, and applying it to a third.

A difference is the two documents with all that they share cut away. Each half keeps its
document's shape, so that one upgrade step serves whole documents and differences alike.

- A dictionary keeps the keys that differ.
- A list whose items have an identity keeps the items that differ. An item that only marks a
  position is cut down to its identity.
- Any other list is cut at its first difference, and begins with `{"$kept": how many were cut}`.
"""

from collections.abc import Hashable
from typing import Any, TypeAlias

KEPT = "$kept"
ABSENT: Any = object()
IDENTITIES = (("id",), ("name",), ("entry", "subject"))

# Each step is a dictionary's key, or the identity of a list's item.
Path: TypeAlias = tuple[Hashable, ...]
Fields: TypeAlias = tuple[str, ...]


class Diverged(Exception):
    """The document no longer holds, at `path`, what the difference expects."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.path = path


def difference(old: Any, new: Any) -> tuple[Any, Any]:
    if isinstance(old, dict) and isinstance(new, dict):
        was = {key: value for key, value in old.items() if key not in new}
        now = {key: value for key, value in new.items() if key not in old}
        for key in old:
            if key in new and old[key] != new[key]:
                was[key], now[key] = difference(old[key], new[key])
        return was, now
    if isinstance(old, list) and isinstance(new, list):
        return _list_difference(old, new)
    return old, new


def _list_difference(old: list[Any], new: list[Any]) -> tuple[list[Any], list[Any]]:
    fields = _identity_fields(old + new)
    was, now = _by_identity(old, fields), _by_identity(new, fields)
    if fields is None or was is None or now is None:
        kept = _shared_start(old, new)
        return [{KEPT: kept}, *old[kept:]], [{KEPT: kept}, *new[kept:]]

    needed = {key for key in was | now if was.get(key) != now.get(key)} | _reordered(was, now)
    for side, other in ((was, now), (now, was)):
        keys = list(side)
        needed |= {keys[at - 1] for at in range(1, len(keys)) if keys[at] not in other}
    for key in needed & was.keys() & now.keys() if fields else ():
        identity = {name: was[key][name] for name in fields}
        was[key], now[key] = (identity | half for half in difference(was[key], now[key]))
    return [was[key] for key in was if key in needed], [now[key] for key in now if key in needed]


def apply(current: Any, old: Any, new: Any, path: Path = ()) -> Any:
    """`current` with the change from `old` to `new` made to it. Raises `Diverged`."""
    if old == new:
        return current
    if all(isinstance(each, dict) for each in (current, old, new)):
        result = dict(current)
        for key in old | new:
            result[key] = _apply_at(key, current, old, new, path)
        return {key: value for key, value in result.items() if value is not ABSENT}
    if all(isinstance(each, list) for each in (current, old, new)):
        return _apply_to_list(current, old, new, path)
    if current != old:
        raise Diverged(path)
    return new


def _apply_at(key: Hashable, current: Any, old: Any, new: Any, path: Path) -> Any:
    return apply(current.get(key, ABSENT), old.get(key, ABSENT), new.get(key, ABSENT), (*path, key))


def _apply_to_list(current: list[Any], old: list[Any], new: list[Any], path: Path) -> list[Any]:
    if old and is_cut_mark(old[0]):
        kept = old[0][KEPT]
        if len(current) < kept or current[kept:] != old[1:]:
            raise Diverged(path)
        return [*current[:kept], *new[1:]]

    fields = _identity_fields(old + new)
    items, was, now = (_by_identity(each, fields) for each in (current, old, new))
    if items is None or was is None or now is None:
        raise Diverged(path)
    order = list(items)
    for key in was | now:
        items[key] = _apply_at(key, items, was, now, path)

    if moved := _reordered(was, now):
        if [key for key in order if key in moved] != [key for key in was if key in moved]:
            raise Diverged(path)
        incoming = (key for key in now if key in moved)
        order = [next(incoming) if key in moved else key for key in order]
    place = 0
    for key in now:
        if key not in was:
            order.insert(place, key)
        place = order.index(key) + 1 if key in order else len(order)
    return [items[key] for key in order if items[key] is not ABSENT]


def value_at(document: Any, path: Path) -> Any:
    for step in path:
        if isinstance(document, list):
            document = _by_identity(document, _identity_fields(document))
        document = document.get(step, ABSENT) if isinstance(document, dict) else ABSENT
    return document


def is_cut_mark(item: Any) -> bool:
    return isinstance(item, dict) and KEPT in item


def _identity_fields(items: list[Any]) -> Fields | None:
    """The fields that tell these items apart. Strings need none; `None` if nothing does."""
    if all(isinstance(item, str) for item in items):
        return ()
    return next((each for each in IDENTITIES if all(_has(item, each) for item in items)), None)


def _has(item: Any, fields: Fields) -> bool:
    if not fields:
        return isinstance(item, str)
    return isinstance(item, dict) and all(isinstance(item.get(name), str) for name in fields)


def _by_identity(items: list[Any], fields: Fields | None) -> dict[Hashable, Any] | None:
    if fields is None or not all(_has(item, fields) for item in items):
        return None
    found = {tuple(item[name] for name in fields) or item: item for item in items}
    return found if len(found) == len(items) else None


def _reordered(was: dict[Hashable, Any], now: dict[Hashable, Any]) -> set[Hashable]:
    """The items on both sides, from the first to the last that is out of its old order."""
    old, new = [key for key in was if key in now], [key for key in now if key in was]
    start, end = _shared_start(old, new), len(old) - _shared_start(old[::-1], new[::-1])
    return set(old[start:end])


def _shared_start(old: list[Any], new: list[Any]) -> int:
    differing = (at for at, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(old), len(new)))
