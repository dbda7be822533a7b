"""A test's terms, dice and outcome. It is stored whole, so that its dice can be read again."""

from collections.abc import Collection
from typing import Literal, Self

from rules.bearers import Bearer
from rules.fenaria.odds import Odds, odds, opposed_spread
from rules.fenaria.rolls import Dice, Outcome, Ties, judge, opposed_rank, reading
from rules.fenaria.talents import Edge, Feat, edges, ignores_penalty
from rules.records import Key, Line, Name, Record, Score, Signed
from rules.table.opposed import Rank, Spread
from rules.vitals import Count


class Terms(Record):
    """What is asked. Without a difficulty there is a total, and the referee judges it aloud."""

    value: Key  # one of the book's, or one of the referee's own
    difficulty: Count | None = None
    situation: Name = ""
    modifier: Signed = 0
    reason: Name = ""  # for the modifier


class Stake(Record):
    """What a feat's test decides."""

    entry: Key
    outcome: Literal["text", "heal", "halve"]
    text: Line = ""
    by_another: bool = False
    patient: Key = ""
    damage: Score = 0


class Attempt(Record):
    terms: Terms
    score: int
    edges: tuple[Edge, ...] = ()
    penalty_ignored: bool = False
    ties: Ties = "referee"
    stake: Stake | None = None
    dice: Dice | None = None  # none while the test is only called for
    real_dice: bool = False
    ruling: Outcome | None = None

    @property
    def inverted(self) -> bool:
        return any(edge.inverts for edge in self.edges)

    @property
    def modifier(self) -> int:
        return 0 if self.penalty_ignored else self.terms.modifier

    @property
    def added(self) -> int:
        return self.score + self.modifier + sum(edge.bonus for edge in self.edges)

    @property
    def odds(self) -> Odds | None:
        if self.terms.difficulty is None:
            return None
        return odds(self.added, self.terms.difficulty, self.inverted, self.ties)

    @property
    def r(self) -> int:
        return reading(self.dice, self.inverted) if self.dice else 0

    @property
    def faces(self) -> tuple[int, ...]:
        """The dice in the order in which they are read."""
        return divmod(self.r, 10)

    @property
    def total(self) -> int:
        return self.r + self.added

    @property
    def outcome(self) -> Outcome | None:
        if self.ruling or self.dice is None or self.terms.difficulty is None:
            return self.ruling
        return judge(self.dice, self.added, self.terms.difficulty, self.inverted, self.ties)

    @property
    def rank(self) -> Rank:
        """How this roll ranks against others in an opposed test."""
        assert self.dice
        return opposed_rank(self.dice, self.added, self.inverted)

    @property
    def spread(self) -> Spread:
        return opposed_spread(self.added, self.inverted)

    @property
    def wins_ties(self) -> bool | None:
        return None if self.ties == "referee" else self.ties == "succeed"

    @property
    def healing(self) -> int:
        if self.stake and self.stake.outcome == "heal" and self.outcome == "success":
            return max(0, self.total - (self.terms.difficulty or 0))
        return 0

    @property
    def damage(self) -> int:
        if self.stake is None or self.stake.outcome != "halve" or self.outcome == "tie":
            return 0
        return self.stake.damage // 2 if self.outcome == "success" else self.stake.damage

    @property
    def is_final(self) -> bool:
        """Once the referee has ruled or a meter has moved, the dice are not read again."""
        return bool(self.ruling or (self.stake and self.stake.outcome != "text"))

    def with_edge(self, edge: Edge) -> Self:
        return self.replace(edges=(*self.edges, edge))

    def unused(self, bearer: Bearer) -> list[Edge]:
        """The edges that could still be applied."""
        if self.is_final or (self.stake and self.stake.by_another):
            return []
        used = {edge.key for edge in self.edges}
        return [
            edge
            for edge in edges(bearer, self.terms.value, used)
            if edge.is_switch and edge.key not in used and (edge.bonus or not self.inverted)
        ]


def attempt(terms: Terms, bearer: Bearer, chosen: Collection[str] | None = None) -> Attempt:
    """The test before the dice fall. Unless edges are chosen, its situation picks them."""

    def applies(edge: Edge) -> bool:
        if chosen is not None and edge.is_switch:
            return edge.key in chosen
        return not edge.situations or edge.fits(terms.situation)

    applied = list(filter(applies, edges(bearer, terms.value)))
    if len(switches := [edge.key for edge in applied if not edge.entry]) > 1:
        applied = list(filter(applies, edges(bearer, terms.value, switches)))
    return Attempt(
        terms=terms,
        score=bearer[terms.value],
        edges=tuple(applied),
        penalty_ignored=terms.modifier < 0 and ignores_penalty(bearer, terms.reason),
        ties=bearer.house_rules.ties,
    )


def stake_of(feat: Feat, patient: str = "", damage: int = 0) -> Stake:
    return Stake(
        entry=feat.held.entry.key,
        outcome=feat.action.outcome,
        text=feat.action.text,
        by_another=bool(feat.action.against),
        patient=patient,
        damage=damage,
    )
