"""What entries do for tests: an edge changes a test, and a feat is a test of its own."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from rules.bearers import Bearer
from rules.changes import Active
from rules.effects import Bonus, IgnorePenalty, Invert, QuickTest
from rules.holdings import Holding
from rules.indexes import Hand
from rules.library import UNREVEALED, Library
from rules.messages import Text
from rules.records import Key, Name, Record
from rules.requirements import with_subject
from rules.table.uses import switch_key
from rules.terms import term
from rules.whens import Switch


class Edge(Record):
    """All that one holding does for a test in one situation, or all that one switch does."""

    key: str
    entry: Key  # none for a switch, whose name is its subject
    subject: Name = ""
    situations: tuple[Name, ...] = ()  # none means every test of that value
    inverts: bool = False
    bonus: int = 0
    hidden: bool = False  # from an entry that players do not know of

    @property
    def is_switch(self) -> bool:
        """Whether the roller chooses it. The others apply always, or as the situation has it."""
        return bool(self.situations) and not self.hidden

    def title(self, library: Library) -> Text:
        if self.hidden and not library.reveal:
            return UNREVEALED
        if not self.entry:
            return Switch(name=self.subject).title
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


def edges(bearer: Bearer, value: str, after: Collection[str] = ()) -> list[Edge]:
    """Every edge on a test of this value. A switch counts what it adds after those in `after`."""
    names = [name for name in bearer.index.switches if switch_key(name) in after]
    switched = []
    for offered in bearer.switches_for(lambda each: _unconditional(each, value)):
        earlier = names[: names.index(offered.key)] if offered.key in names else names
        total, inverted = _unconditional(bearer.with_switches(earlier), value)
        total_on, inverted_on = _unconditional(bearer.with_switches([*earlier, offered.key]), value)
        name = getattr(offered.title, "text", offered.title)
        edge = Edge(
            key=switch_key(offered.key),
            entry="",
            subject=name,
            situations=(name,),
            inverts=inverted_on and not inverted,
            bonus=total_on - total,
            hidden=offered.hidden,
        )
        switched.append(edge)
    return [*held_edges(bearer, value), *switched]


def _unconditional(bearer: Bearer, value: str) -> tuple[int, bool]:
    """What is added to a test in any situation, and whether it is inverted."""
    always = [edge for edge in held_edges(bearer, value) if not edge.situations]
    return bearer[value] + sum(e.bonus for e in always), any(e.inverts for e in always)


def held_edges(bearer: Bearer, value: str, hand: Hand | None = None) -> list[Edge]:
    """The edges that its entries give, under whatever switches are on."""
    bonuses = (each for each in bearer.effects(Bonus, hand) if each.effect.value in ("", value))
    actives: list[Active[Any]] = [*bearer.effects(Invert, hand), *bonuses]
    found: dict[str, Edge] = {}
    for active in actives:
        held, entry = active.held, active.held.entry
        situation = active.effect.situation or held.subject
        key = ":".join((*held.identity, term(situation)))
        same = found.get(key)
        chosen = entry.role == "picked" and not (held.given or entry.held_by_everyone)
        found[key] = Edge(
            key=key,
            entry=entry.key,
            subject=held.subject,
            situations=(situation,) if situation else (),
            inverts=isinstance(active.effect, Invert) or bool(same and same.inverts),
            bonus=active.amount + (same.bonus if same else 0),
            hidden=entry.hidden and not chosen,
        )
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


def ignores_penalty(bearer: Bearer, reason: str) -> bool:
    ignored = bearer.effects(IgnorePenalty)
    return any(term(each.effect.situation) == term(reason) for each in ignored)


def feats(bearer: Bearer) -> list[Feat]:
    return [
        Feat(
            key=":".join((*held.identity, str(position))),
            held=held,
            action=action,
            value=max(action.values, key=bearer.__getitem__),
            difficulty=max(map(bearer.__getitem__, action.against), default=action.difficulty),
        )
        for held in bearer.sources
        for position, action in enumerate(held.entry.effects_of(QuickTest))
    ]
