"""What it takes to put a roll back and play it again."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.records import Record, unwritten
from rules.table.uses import Faces

Parts = Mapping[str, Record]  # all that a move can change: vitals by actor, and the fight's parts


class Replay(Record):
    """A move's terms and changes. It holds secrets, so players must never be shown one."""

    roller: str
    move: str
    actor: str  # who made the move, which is another if the roller resisted it
    key: str
    terms: dict[str, Any]
    kept: dict[str, tuple[int, ...]]  # the other rollers' faces
    amounts: Faces = unwritten({})  # the faces of the action's amounts, if it was another's
    changes: dict[str, dict[str, tuple[Any, Any]]]  # by part and field: before and after

    def stands_in(self, parts: Parts) -> bool:
        """Whether nothing that the move changed has changed since."""
        for name, fields in self.changes.items():
            if name not in parts:
                return False
            now = parts[name].to_json()
            if any(now.get(field) != after for field, (_, after) in fields.items()):
                return False
        return True

    def undone(self, name: str, part: Record) -> Record:
        fields = part.to_json() | {field: was for field, (was, _) in self.changes[name].items()}
        return part.model_validate({key: was for key, was in fields.items() if was is not None})


@dataclass
class Move:
    """A move that may have rolled dice, while it is still in memory."""

    kind: str
    actor: str
    key: str
    terms: Record
    before: Parts
    faces: dict[str, tuple[int, ...]] = field(default_factory=dict)
    amounts: Faces = field(default_factory=dict)

    def replay(self, roller: str, after: Parts) -> Replay:
        changed = (name for name, part in self.before.items() if after.get(name, part) != part)
        return Replay(
            roller=roller,
            move=self.kind,
            actor=self.actor,
            key=self.key,
            terms=self.terms.to_json(),
            kept={who: faces for who, faces in self.faces.items() if who != roller},
            amounts={} if roller == self.actor else self.amounts,
            changes={name: _difference(name, self.before[name], after[name]) for name in changed},
        )


def _difference(name: str, before: Record, after: Record) -> dict[str, tuple[Any, Any]]:
    """None stands for a field that is left out of the JSON. A companion is a part of its own."""
    old, new = before.to_json(), after.to_json()
    whole = name == TURN
    return {
        field: (old.get(field), new.get(field))
        for field in type(before).model_fields
        if field != "companions" and (whole or old.get(field) != new.get(field))
    }


TURN = "fight:turn"  # the part that says whose turn it is
