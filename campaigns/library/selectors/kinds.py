"""Changing the kind of an entry. Weapons, armour and items can become one another."""

from rules.library import E, Entry
from rules.system import AnySystem


def family_of(entry: Entry | type[Entry]) -> str:
    return "gear" if entry.role == "gear" else entry.kind


def kinds_like(kind: type[Entry], system: AnySystem) -> dict[str, type[Entry]]:
    """The kinds that an entry of this one can become, with itself."""
    return {key: each for key, each in system.kinds.items() if family_of(each) == family_of(kind)}


def as_kind(entry: Entry, kind: type[E]) -> E:
    """The entry as another kind, without whatever that kind cannot hold."""
    fields = {name: value for name, value in entry if name in kind.model_fields}
    effects = [effect for effect in entry.effects if type(effect) in kind.effect_types]
    return kind(**fields | {"effects": effects})
