"""Versions of stored JSON, and the one way from an old version to the current one.

Rows, snapshots and revisions are upgraded by a migration; a journalled change when it is undone;
and a file when it is read. All of them call `upgrade`. docs/internals.md says how to add a step.
"""

from collections.abc import Callable, Iterator
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple, TypeAlias

from campaigns.journal.diffs import is_cut_mark
from campaigns.journal.events import VERBATIM
from rules.terms import fold

VERSION = 2

Json: TypeAlias = dict[str, Any]


class Step(NamedTuple):
    """Brings each dictionary at `path`, in documents of one kind, up to `version`.

    In a journalled change the dictionary has only the keys that changed, and so `change` must
    allow for any key to be missing.
    """

    version: int
    kind: str
    path: str
    change: Callable[[Json], Json]


# Where each kind of document holds others. A row's kind is its model's label, and in a path `*`
# stands for every item of a list or a dictionary.
ROWS = {
    "campaigns.campaign": {"house": "house_rules"},
    "library.libraryentry": {"definition": "entry"},
    "library.revision": {"definition": "entry"},
    "characters.character": {"build": "build", "state": "state", "draft.set_aside": "build"},
    "advancement.snapshot": {
        "build": "build",
        "state": "state",
        "house": "house_rules",
        "entries.*.1": "entry",
    },
    "homebrew.rebuild": {"build": "build"},
    "gear.stash": {"belongings": "belongings"},
    "play.roll": {"definition": "roll", "extra.npc": "npc"},
    "play.beast": {"definition": "npc"},
    "play.storedreplay": {"definition": "replay"},
    "play.storedfight": {"state": "fight"},
}
CONTENTS = ROWS | {
    "state": {"belongings": "belongings"},
    "fight": {"foes.*.npc": "npc", "places.*.npc": "npc"},
    "file": {
        "house": "house_rules",
        "entries.*": "file.entry",
        "past_entries.*": "file.entry",
        "characters.*": "file.character",
        "history.*": "file.action",
        "stash": "belongings",
        "bestiary.*.definition": "npc",
        "fight": "fight",
    },
    "file.entry": {"definition": "entry", "revisions.*.definition": "entry"},
    "file.character": {
        "build": "build",
        "state": "state",
        "snapshots.*": "file.snapshot",
        "rebuild.build": "build",
    },
    "file.snapshot": {"build": "build", "state": "state", "house": "house_rules"},
    "file.action": {"events.*": "event"},
}


def added(beside: str, **defaults: Any) -> Callable[[Json], Json]:
    """New fields of the record that has the field `beside`, which tells the games apart."""
    return lambda record: defaults | record if beside in record else record


def _event_with_kind(event: Json) -> Json:
    if "message" not in event:
        return event
    kept = {name: value for name, value in event.items() if name not in ("message", "reader_id")}
    readers = [event["reader_id"]] if event.get("reader_id") else []
    return kept | {"kind": VERBATIM, "data": {"sentence": event["message"]}, "readers": readers}


def _file_with_one_fight(file: Json) -> Json:
    kept = {name: value for name, value in file.items() if name != "turn_order"}
    return kept | {"fight": file["turn_order"]} if file.get("turn_order") else kept


def _effect_with_when(effect: Json) -> Json:
    kept = {name: value for name, value in effect.items() if name != "wielding"}
    kind = effect.get("wielding")
    return kept | {"when": [{"type": "wielding", "kind": kind}]} if kind else kept


def _state_with_stacks(state: Json) -> Json:
    """An Imperial list of names and counts becomes stacks of one-off things.

    A stack's id comes from its name, so that a row and its old changes agree on it.
    """
    lines = state.get("belongings")
    if not isinstance(lines, list):
        return state
    stacks: dict[str, Json] = {}
    for line in lines:
        match line:
            case {"name": str(name), "count": int(count)}:
                key = sha256(ascii(fold(name)).encode()).hexdigest()[:16]
                one_off = {"id": key, "entry": "", "name": name, "weight": "0", "quantity": 0}
                stacks.setdefault(key, one_off | {"carried": True, "equipped": False})
                stacks[key]["quantity"] += count
            case _:
                return state
    items = [stack for stack in stacks.values() if stack["quantity"]]
    return state | {"belongings": {"money": "0", "items": items}}


STEPS = [
    Step(2, "event", "", _event_with_kind),
    Step(2, "file", "", _file_with_one_fight),
    Step(2, "fight", "foes.*", added("npc", met=False)),
    Step(2, "fight", "", added("places", acted_and_left=[])),
    Step(2, "state", "", _state_with_stacks),
    Step(2, "entry", "effects.*", _effect_with_when),
    Step(2, "state", "", added("damage", timers={}, spent={}, used=[], companions=[])),
    Step(2, "state", "", added("drains", conditions=[], timers={}, used=[], companions=[])),
    Step(2, "fight", "foes.*.wounds", added("damage", timers={}, spent={}, used=[])),
]


def upgrade(kind: str, document: Any, version: int, to: int | None = None) -> Any:
    """A document that was written at `version`, as it would be written now.

    It need not be valid: what has the wrong shape is left for validation to name.
    """
    for step in sorted(STEPS, key=lambda step: step.version):
        if version < step.version <= (to or VERSION):
            for place in _places(step.kind, kind):
                document = _changed(document, (*place, *_split(step.path)), step.change)
    return document


def has_steps(kind: str, version: int) -> bool:
    return any(step.version == version and _places(step.kind, kind) for step in STEPS)


def values_at(document: Any, path: str) -> Iterator[Any]:
    first, _, rest = path.partition(".")
    for key in _matching(document, first):
        yield from values_at(document[key], rest) if rest else [document[key]]


@cache
def _places(kind: str, within: str) -> list[tuple[str, ...]]:
    if kind == within:
        return [()]
    contents = CONTENTS.get(within, {}).items()
    return [(*_split(path), *rest) for path, inner in contents for rest in _places(kind, inner)]


def _split(path: str) -> list[str]:
    return path.split(".") if path else []


def _changed(document: Any, path: tuple[str, ...], change: Callable[[Json], Json]) -> Any:
    if not path:
        return change(document) if isinstance(document, dict) else document
    if keys := _matching(document, path[0]):
        document = document.copy()
    for key in keys:
        document[key] = _changed(document[key], path[1:], change)
    return document


def _matching(document: Any, step: str) -> list[Any]:
    if isinstance(document, list):
        places = (at for at, item in enumerate(document) if not is_cut_mark(item))
        return [at for at in places if step in ("*", str(at))]
    if isinstance(document, dict):
        return list(document) if step == "*" else [step] * (step in document)
    return []
