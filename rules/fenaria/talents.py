"""What Extensions do for tests: an edge changes a test, and a feat is a test of its own."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.effects import Bonus, IgnorePenalty, Invert, QuickTest
from rules.fenaria.sheet import Sheet
from rules.holdings import Holding
from rules.library import Library
from rules.messages import Text
from rules.records import Key, Name, Record
from rules.requirements import with_subject
from rules.terms import term


class Edge(Record):
    """All that one holding does for a test in one situation."""

    key: str
    entry: Key
    subject: Name = ""
    situations: tuple[Name, ...] = ()  # none means every test of that value
    inverts: bool = False
    bonus: int = 0
    hidden: bool = False  # from a weapon or condition that players do not know of

    @property
    def is_switch(self) -> bool:
        """Whether the roller chooses it. The others apply always, or as the situation has it."""
        return bool(self.situations) and not self.hidden

    def title(self, library: Library) -> Text:
        return with_subject(library.name(self.entry), self.subject)

    def fits(self, situation: str) -> bool:
        return term(situation) in map(term, self.situations)


class Feat(NamedTuple):
    """An entry's test at a tap, worked out for its holder."""

    key: str
    held: Holding
    action: QuickTest
    value: str
    difficulty: int


def edges(sources: Iterable[Holding], value: str) -> list[Edge]:
    found: dict[str, Edge] = {}
    for held in sources:
        for effect in held.entry.effects:
            if isinstance(effect, Invert):
                inverts, bonus = True, 0
            elif isinstance(effect, Bonus) and effect.value == value:
                inverts, bonus = False, effect.amount
            else:
                continue
            situation = effect.situation or held.subject
            edge = Edge(
                key=":".join((*held.identity, term(situation))),
                entry=held.entry.key,
                subject=held.subject,
                situations=(situation,) if situation else (),
                inverts=inverts,
                bonus=bonus,
                hidden=held.entry.hidden and held.entry.role != "picked",
            )
            if same := found.get(edge.key):
                edge = edge.replace(inverts=inverts or same.inverts, bonus=bonus + same.bonus)
            found[edge.key] = edge
    return _folded(found.values())


def _folded(found: Iterable[Edge]) -> list[Edge]:
    """One switch for a holding that does the same in several situations, as Furtive does."""
    switches: dict[tuple[object, ...], Edge] = {}
    for edge in found:
        alike = (edge.entry, edge.subject, edge.inverts, edge.bonus, bool(edge.situations))
        first = switches.get(alike)
        switches[alike] = (
            first.replace(situations=first.situations + edge.situations) if first else edge
        )
    return list(switches.values())


def constant_bonus(sources: Iterable[Holding], value: str) -> int:
    """What is added to every test of this value, whatever its situation."""
    bonuses = (b for held in sources if not held.subject for b in held.entry.effects_of(Bonus))
    return sum(each.amount for each in bonuses if each.value == value and not each.situation)


def ignores_penalty(sources: Iterable[Holding], reason: str) -> bool:
    ignored = (effect for held in sources for effect in held.entry.effects_of(IgnorePenalty))
    return any(term(effect.situation) == term(reason) for effect in ignored)


def feats(sheet: Sheet) -> list[Feat]:
    return [
        Feat(
            key=":".join((*held.identity, str(position))),
            held=held,
            action=action,
            value=max(action.values, key=sheet.__getitem__),
            difficulty=max(map(sheet.__getitem__, action.against), default=action.difficulty),
        )
        for held in sheet.sources
        for position, action in enumerate(held.entry.effects_of(QuickTest))
    ]
