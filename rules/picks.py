"""Which entries a character holds, and whether they may. Both systems pick by these rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rules.effects import Forbid, Grant, Restrict, Waive
from rules.holdings import Holding, Problem
from rules.kinds import BaseCompanion
from rules.library import Entry, Library
from rules.messages import Message, Text
from rules.requirements import Candidate, Shortfall
from rules.sheets import Pick

UNQUALIFIED = "unqualified"


def never_for(name: Text) -> Message:
    return Message("Never for {name}", name=name)


class Picks:
    """A character's picks, read beside their origins: the species, race or profession."""

    def __init__(
        self,
        origins: Sequence[Entry],
        picks: Sequence[Pick],
        library: Library,
        given: Iterable[str] = (),
    ) -> None:
        self.library = library
        barred = _forbidden_by(origins)
        common = [entry for entry in library.common if entry.key not in barred]
        origins = [*origins, *common]
        self.waived = {waive.entry for origin in origins for waive in origin.effects_of(Waive)}
        self.restrictions = [each for origin in origins for each in origin.effects_of(Restrict)]
        self.picked = [
            Holding(entry, pick.subject, waiting=self.waits(entry) and not pick.confirmed)
            for pick in picks
            if (entry := library.entries.get(pick.entry))
        ]
        gifts = [
            Holding(library[key], given=True) for key in dict.fromkeys(given) if key in library
        ]
        givers = [*origins, *(held.entry for held in (*self.picked, *gifts) if not held.waiting)]
        self.forbidden = _forbidden_by(givers)
        self.free = list({e.identity: e for e in (*self._granted_by(givers), *gifts)}.values())
        # A gift forbids picks. It takes away no other gift, which might be the one that gave it.
        self.forbidden = _forbidden_by(gift.entry for gift in self.free) | self.forbidden
        self.held = [*self.picked, *self.free]
        self.common = [Holding(entry) for entry in common if entry.key not in self.forbidden]

    def waits(self, entry: Entry) -> bool:
        """Whether taking this entry needs the referee to confirm a story condition."""
        return bool(entry.story_conditions) and entry.key not in self.waived

    def _granted_by(self, givers: list[Entry]) -> list[Holding]:
        free: dict[tuple[str, str], Holding] = {}
        givers = list(givers)
        for giver in givers:  # grows as it is read, by each gift at most once
            for grant in giver.effects_of(Grant):
                entry = self.library.entries.get(grant.entry)
                if entry and entry.key not in self.forbidden and _may_give(giver, entry):
                    gift = Holding(entry, grant.subject, giver)
                    if free.setdefault(gift.identity, gift) is gift:
                        givers.append(entry)
        return list(free.values())

    @property
    def active(self) -> list[Holding]:
        """The holdings whose effects count. One that is held twice counts once."""
        counting = (held for held in (*self.common, *self.held) if not held.waiting)
        return list({held.identity: held for held in counting}.values())

    def shortfalls(
        self, entry: Entry, scores: Mapping[str, int], subject: str | None, *, first: bool
    ) -> list[Shortfall]:
        """Why the character may not have this entry; nothing if they may."""
        if forbidder := self.forbidden.get(entry.key):
            return [
                Shortfall(f"never={forbidder.key}", never_for(self.library.name(forbidder.key)))
            ]
        requirements = [] if entry.key in self.waived else list(entry.requirements)
        requirements += [each.requirement for each in self.restrictions if each.entry == entry.key]
        if not requirements:
            return []
        held = [each.identity for each in (*self.held, *self.common)]
        candidate = Candidate(scores, held, subject, first)
        found = (need.shortfall(candidate, self.library) for need in requirements)
        return list({short.rule: short for short in found if short}.values())

    def problems(self, scores: Mapping[str, int]) -> Iterator[Problem]:
        seen = {gift.identity for gift in self.free}
        kinds: set[str] = set()
        for held in self.picked:
            identity, first = held.identity, held.entry.kind not in kinds
            code = ":".join(identity)
            if identity in seen:
                message = Message("{name} is already held", name=held.title)
                yield Problem(f"twice:{code}", message, pick=identity)
            else:
                for short in self.shortfalls(held.entry, scores, held.subject, first=first):
                    yield held.problem(
                        f"{UNQUALIFIED}:{code}", short.reason, short.size, short.rule
                    )
            seen.add(identity)
            kinds.add(held.entry.kind)


def held_outright(entries: Sequence[Entry], library: Library) -> list[Holding]:
    """What an NPC holds: these entries, whatever they give, and what everyone holds."""
    own = (entry.for_itself if isinstance(entry, BaseCompanion) else entry for entry in entries)
    held = {(entry.key, ""): Holding(entry) for entry in own}
    others = Picks([each.entry for each in held.values()], (), library).active
    return [*held.values(), *(each for each in others if each.identity not in held)]


def _may_give(giver: Entry, gift: Entry) -> bool:
    """Only a proposal gives another proposal, so that nobody's draft holds someone else's."""
    return not gift.hidden and (gift.approved or not giver.approved)


def _forbidden_by(entries: Iterable[Entry]) -> dict[str, Entry]:
    return {no.entry: entry for entry in entries for no in entry.effects_of(Forbid)}
