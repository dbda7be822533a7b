"""Advice on an entry: whether anybody could take it, and how strong it is."""

from collections.abc import Iterator
from random import Random

from rules.effects import Forbid, Grant, Modify, Restrict, Waive
from rules.kinds import BaseResource, Measure
from rules.library import Entry, Library
from rules.messages import Message, Refusal, signed
from rules.outcomes import Damage
from rules.records import Record
from rules.requirements import AtLeast, FirstPick, Has
from rules.soundness import dependencies, prerequisites
from rules.system import AnySystem
from rules.terms import fold

NOTHING_TO_HURT = Message(
    "Nobody has health for this damage to come off. Add some under Samples and packs, "
    "or write a resource that absorbs damage."
)


def cautions(
    entry: Entry, library: Library, system: AnySystem, house_rules: Record
) -> list[Message]:
    """Warnings for the referee. `library` is as it would be with the entry in it."""
    found = [
        Message("Nobody could take this: {reason}.", reason=reason)
        for reason in dict.fromkeys(_obstacles(entry, library, system, house_rules))
    ]
    found += _confusions(entry, library)
    if not system.has_damage_meter and _deals_damage(entry) and not _absorbs_damage(library):
        found.append(NOTHING_TO_HURT)
    for grant in entry.effects_of(Grant):
        gift, name = library.get(grant.entry), library.name(grant.entry)
        if gift and gift.hidden:
            found.append(Message("{name} is not given while it is hidden.", name=name))
        elif gift and entry.approved and not gift.approved:
            found.append(Message("{name} is not given until it is approved.", name=name))
    return found


def _deals_damage(entry: Entry) -> bool:
    return any(isinstance(each, Damage) for action in entry.actions for each in action.outcomes)


def _absorbs_damage(library: Library) -> bool:
    return any(each.absorbs != "no" for each in library.of(BaseResource))


def _confusions(entry: Entry, library: Library) -> Iterator[Message]:
    """Rules that can be saved, but will not do what their writer meant."""
    if isinstance(entry, Measure):
        others = (each for each in library.of(Measure) if each.key != entry.key)
        rivals = (*library.labels.values(), *(e.title for e in others if not e.hidden))
        if fold(entry.name) in (fold(str(each)) for each in rivals):
            yield Message("Another value has this name, so an amount can name only one of them.")
    granted = {grant.entry for each in library.values() for grant in each.effects_of(Grant)}
    for key in sorted(entry.mentions() - granted - {entry.key}):
        named = library.get(key)
        if isinstance(named, Measure) and named.approved and not named.held_by_everyone:
            name = library.name(key)
            yield Message("Nobody has {name} until the referee gives it to them.", name=name)


def _obstacles(
    entry: Entry, library: Library, system: AnySystem, house_rules: Record
) -> Iterator[Message]:
    if entry.role == "picked":
        yield from ObstacleFinder(library, system).obstacles(entry)
    elif _is_origin(type(entry)) and not _can_be_built(entry, library, system, house_rules):
        yield Message("the starting points cannot make up for what it takes away")


def _is_origin(kind: type[Entry]) -> bool:
    """A species or a race: every character has one, and it has a say over their picks."""
    return Restrict in kind.effect_types


def _can_be_built(entry: Entry, library: Library, system: AnySystem, house_rules: Record) -> bool:
    if all(change >= 0 for change in _score_changes(entry, system)):
        return True
    others = [e for e in library.offered(Entry) if e.role is None and e.kind != entry.kind]
    alone = Library([*others, entry.replace(status="active", hidden=False)], system.labels)
    blank = system.evaluate(system.build(), system.state(), 0, alone, house_rules)
    try:
        system.surprise(blank, Random(0))
    except Refusal:
        return False
    return True


class ObstacleFinder:
    """Finds the reasons why no character could pick an entry."""

    def __init__(self, library: Library, system: AnySystem) -> None:
        self.library = library
        self.system = system
        self.open = library.offered(Entry)
        self.granted = {grant.entry for each in self.open for grant in each.effects_of(Grant)}
        origins = filter(_is_origin, system.kinds.values())
        self.origins = {kind: library.offered(kind) for kind in origins}
        self.waived = {waive.entry for each in self.open for waive in each.effects_of(Waive)}

    def obstacles(self, entry: Entry) -> Iterator[Message]:
        yield from self._own(entry)
        if entry.key in self.waived:
            return
        needed = [self.library[e.key] for e in prerequisites([entry], self._unavoidable(entry))]
        for other in needed:
            if other.hidden or other.status != "active":
                yield Message("it needs {name}, which is not on offer", name=other.title)
            elif any(self._own(other)):
                yield Message("it needs {name}, which nobody could take", name=other.title)
            if any(no.entry == entry.key for no in other.effects_of(Forbid)):
                yield Message("it needs {name}, which forbids it", name=other.title)
            if any(no.entry == other.key for no in entry.effects_of(Forbid)):
                yield Message("it needs {name}, and forbids it", name=other.title)
        if needed and FirstPick() in entry.requirements:
            yield Message("it must be picked first, but needs {name}", name=needed[0].title)
        firsts = [e for e in needed if FirstPick() in e.requirements and e.key not in self.waived]
        if len(firsts) > 1:
            one, two = firsts[0].title, firsts[1].title
            yield Message("{one} and {two} cannot both be picked first", one=one, two=two)

    def _unavoidable(self, entry: Entry) -> Library:
        """The entries that can only be had by picking them, with the needs that nothing waives."""
        picked = (
            each.replace(requirements=()) if each.key in self.waived else each
            for each in self.library.values()
            if each.key not in self.granted and each.key != entry.key
        )
        return Library(picked, self.system.labels)

    def _own(self, entry: Entry) -> Iterator[Message]:
        if any(no.entry == entry.key for no in entry.effects_of(Forbid)):
            yield Message("it forbids itself")
        for kind, origins in self.origins.items():
            if origins and all(Forbid(entry=entry.key) in each.effects for each in origins):
                yield Message("every choice of {kind} forbids it", kind=kind.kind_name)
        if entry.key in self.waived:
            return
        for need in entry.requirements:
            most = self.system.ceilings.get(need.value) if isinstance(need, AtLeast) else None
            if isinstance(need, AtLeast) and most is not None and need.amount > most:
                value = self.library.label(need.value)
                yield Message("{value} never goes above {most}", value=value, most=most)
        yield from filter(None, map(self._subject_fault, dependencies(entry)))

    def _subject_fault(self, need: Has) -> Message | None:
        other = self.library.get(need.entry)
        if other and need.subject and not need.same_subject and other.subject_fault(need.subject):
            return Message(
                "{name} has no subject “{subject}”", name=other.title, subject=need.subject
            )
        return None


def _score_changes(entry: Entry, system: AnySystem) -> list[int]:
    scores = system.options["scores"]
    return [e.plain for e in entry.effects_of(Modify) if e.value in scores and e.plain]


def comparison(entry: Entry, system: AnySystem) -> Message | None:
    """The entry's net change to scores beside the samples', where they make any such changes."""
    samples = [_score_changes(e, system) for e in system.sample_library.of(type(entry))]
    if not any(samples):
        return None
    nets = sorted(map(sum, samples))
    net, least, most = (
        signed(n) if n else "0" for n in (sum(_score_changes(entry, system)), nets[0], nets[-1])
    )
    if least == most:
        return Message(
            "its changes come to a net {net}; every sample comes to {most}", net=net, most=most
        )
    return Message(
        "its changes come to a net {net}; the samples run from {least} to {most}",
        net=net,
        least=least,
        most=most,
    )
