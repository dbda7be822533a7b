"""An action's roll with two dice: a test, an attack, an opposed roll, or a test to resist."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.amounts import Amount, Name, Operation, Read, tree, words, work_out
from rules.fenaria.fighters import Arm, Fighter
from rules.fenaria.rolls import ALL_DICE, DOUBLE_ONE, DOUBLE_SIX, Dice, blow, reading
from rules.fenaria.talents import Edge, held_edges
from rules.fenaria.workings import (
    AUTOMATIC,
    INVERTED,
    VERDICTS,
    describe_dice,
    inverted_by,
    modifier_name,
    with_edges,
)
from rules.library import Library
from rules.messages import Message, Text, sentences
from rules.rolls import Against, Opposed, Resisted, Test
from rules.table.actors import Actor
from rules.table.changes import AnyChanges
from rules.table.contests import LoggedContest
from rules.table.happenings import Note, add_term
from rules.table.resolver import reads_target
from rules.table.uses import Switch, Thrown, Use, Verdict

RANKS = {DOUBLE_SIX: 1, DOUBLE_ONE: -1}  # an automatic result beats any total


class Side(NamedTuple):
    """What somebody adds to their dice."""

    label: Text
    score: int
    edges: Sequence[Edge]
    modifier: int = 0
    inverts: bool = False  # a weapon's talent does, whatever the edges

    @property
    def added(self) -> int:
        return self.score + self.modifier + sum(edge.bonus for edge in self.edges)

    @property
    def inverted(self) -> bool:
        return self.inverts or any(edge.inverts for edge in self.edges)

    def total(self, dice: Dice) -> int:
        return reading(dice, self.inverted) + self.added

    def sum_from(self, start: Text, library: Library) -> Text:
        parts = Message("{sum} + {source} {n}", sum=start, source=self.label, n=self.score)
        return add_term(
            with_edges(parts, self.edges, library), self.modifier, modifier_name(self.modifier)
        )

    def working(self, dice: Dice, library: Library) -> Text:
        parts = self.sum_from(str(reading(dice, self.inverted)), library)
        return Message("{sum} = {total}", sum=parts, total=self.total(dice))

    def remarks(self, dice: Dice, real: bool, who: Actor, library: Library) -> list[Note]:
        inversion = INVERTED if self.inverts else inverted_by(self.edges, library)
        faces = tuple((face, 6) for face in divmod(reading(dice, self.inverted), 10))
        return [Note(inversion, (who.id,)), Note(describe_dice(dice, real), (who.id,), dice=faces)]


def chosen(edges: Iterable[Edge], keys: Sequence[str], prefix: str = "") -> list[Edge]:
    return [edge for edge in edges if not edge.situations or prefix + edge.key in keys]


class Terms(NamedTuple):
    """All that decides a roll against one target."""

    kind: str
    added: int = 0
    inverted: bool = False
    number: int = 0  # the difficulty, or the target's value
    theirs: int | None = None  # what the target adds to dice of their own; None if they roll none
    they_invert: bool = False

    def verdict(self, mine: Dice | None, theirs: Dice | None) -> Verdict:
        """Whoever rolls no dice stands on the number."""
        rank, total = _result(mine, self.inverted, self.added) or (0, self.number)
        if mine and self.kind == "defense":
            struck = blow(mine, self.added, self.number, self.inverted)
            return Verdict(struck.hit, bool(rank), struck.damage)
        if self.kind in ("opposed", "resisted") and theirs is None:  # the fallen make no tests
            return Verdict(rank >= 0, bool(rank), max(0, total) if rank >= 0 else 0)
        their_rank, to_beat = _result(theirs, self.they_invert, self.theirs) or (0, self.number)
        if rank or their_rank:
            success = rank > their_rank
            automatic = success or rank < 0 or their_rank > 0
        else:
            success = total > to_beat or (total == to_beat and self.kind == "ties_succeed")
            automatic = False
        return Verdict(success, automatic, max(0, total - to_beat) if success else 0)


def _result(dice: Dice | None, inverted: bool, added: int | None) -> tuple[int, int] | None:
    return dice and (RANKS.get(dice, 0), reading(dice, inverted) + (added or 0))


@lru_cache(maxsize=512)
def _odds(terms: Terms) -> dict[Verdict, Fraction]:
    mine: Sequence[Dice | None] = [None] if terms.kind == "resisted" else ALL_DICE
    theirs: Sequence[Dice | None] = [None] if terms.theirs is None else ALL_DICE
    ways = Counter(terms.verdict(first, second) for first in mine for second in theirs)
    return {verdict: Fraction(n, ways.total()) for verdict, n in ways.items()}


class TwoDice(LoggedContest):
    def __init__(
        self, table: AnyChanges, use: Use, row: Test | Against | Opposed | Resisted, arm: Arm | None
    ) -> None:
        super().__init__(table, use)
        self.row, self.arm, self.library = row, arm, table.library
        self.is_attack = isinstance(row, Against)
        self.at_defense = isinstance(row, Against) and row.theirs == "defense"

    def _my_edges(self) -> Sequence[Edge]:
        """As in an attack, only a talent with its weapon inverts a roll against Defense."""
        if isinstance(self.row, Resisted):
            return ()
        bearer = self.use.bearer
        edges = held_edges(bearer, bearer.tested(self.row.value), self.use.hand)
        if self.at_defense:
            return [edge.replace(inverts=False) for edge in edges if edge.bonus]
        return edges

    def _their_edges(self, target: Actor) -> Sequence[Edge]:
        if not isinstance(self.row, Opposed | Resisted):
            return ()
        return held_edges(target.bearer, target.bearer.tested(self.row.theirs))

    def _side(self, amount: Amount, read: Read, edges: Sequence[Edge]) -> Side:
        label = Message("bonus") if isinstance(amount, int) else words(amount, self.library)
        if isinstance(tree(amount), Operation):
            label = Message("({amount})", amount=label)
        return Side(label, work_out(amount, read).total, edges)

    def mine(self, target: Actor) -> Side:
        assert not isinstance(self.row, Resisted)
        choices, read, arm = self.use.choices, self.use.reader(target), self.arm

        def with_its_weapon(name: Name) -> int | None:
            return arm.attack if arm and name == Name("attack") else read(name)

        side = self._side(
            self.row.value, with_its_weapon, chosen(self._my_edges(), choices.switches)
        )
        return side._replace(modifier=choices.modifier, inverts=bool(arm and arm.inverted))

    def theirs(self, target: Actor) -> Side | None:
        """What the target adds to their dice. None if they do not roll, or have fallen."""
        if not (isinstance(self.row, Opposed | Resisted) and target.up):
            return None
        edges = chosen(self._their_edges(target), self.use.choices.switches, f"{target.id}/")
        return self._side(self.row.theirs, target.bearer.reader(), edges)

    def terms(self, target: Actor) -> Terms:
        row, use, theirs = self.row, self.use, self.theirs(target)
        terms = Terms(
            row.type, theirs=theirs and theirs.added, they_invert=bool(theirs and theirs.inverted)
        )
        if isinstance(row, Resisted):
            return terms._replace(number=use.total(row.difficulty, target) + use.choices.modifier)
        mine = self.mine(target)
        terms = terms._replace(added=mine.added, inverted=mine.inverted)
        if isinstance(row, Test):
            kind = "ties_succeed" if self.table.house_rules.ties == "succeed" else "test"
            return terms._replace(kind=kind, number=use.total(row.difficulty, target))
        if isinstance(row, Against):
            kind = "defense" if self.at_defense else "against"
            return terms._replace(kind=kind, number=_value_of(target, row.theirs))
        return terms

    def describe(self, target: Actor) -> Text:
        row = self.row
        if reads_target(row):
            return row.describe(self.library)
        if isinstance(row, Resisted):
            return row.model_copy(update={"difficulty": self.terms(target).number}).describe(
                self.library
            )
        mine = self.mine(target)
        text = mine.sum_from(Message("Dice"), self.library)
        if isinstance(row, Test):
            text = Message(
                "{test} against {difficulty}", test=text, difficulty=self.terms(target).number
            )
        elif isinstance(row, Against):
            text = Message(
                "{test} against {difficulty}", test=text, difficulty=self.library.label(row.theirs)
            )
        return sentences([text, INVERTED]) if mine.inverted else text

    def switches(self) -> list[Switch]:
        use = self.use
        found = [(use.actor, "", edge) for edge in self._my_edges()]
        found += [(e, f"{e.id}/", edge) for e in use.targets for edge in self._their_edges(e)]
        names = self.library.revealed  # a hidden one is offered to referees alone
        return [
            Switch(prefix + edge.key, edge.title(names), edge.hidden, owner.id)
            for owner, prefix, edge in found
            if edge.situations
        ]

    def dice(self, targets: Sequence[Actor]) -> list[Thrown]:
        mine = [] if isinstance(self.row, Resisted) else [Thrown(Message("Your roll"), 2, 6)]
        others = (each for each in targets if self.table.typed_for(each) and self.theirs(each))
        return [*mine, *(Thrown(Message("Their roll"), 2, 6) for _ in others)]

    def odds(self, target: Actor) -> Mapping[Verdict, Fraction]:
        return _odds(self.terms(target))

    def _throw(self, roller: Actor) -> tuple[Dice, bool]:
        first, second = self.table.roll(roller, 2, 6)
        return (first, second), self.table.real_dice

    def roll(self) -> dict[Actor, Verdict]:
        use, verdicts = self.use, {}
        mine = None if isinstance(self.row, Resisted) else self._throw(use.actor)
        shared = isinstance(self.row, Test) and not reads_target(self.row)
        for position, target in enumerate(use.targets):
            terms = self.terms(target)
            theirs = None if terms.theirs is None else self._throw(target)
            verdicts[target] = terms.verdict(mine and mine[0], theirs and theirs[0])
            if not (self.table.quiet or (shared and position)):
                self._tell(target, terms, verdicts[target], mine, theirs, shared)
        return verdicts

    def _tell(
        self,
        target: Actor,
        terms: Terms,
        verdict: Verdict,
        mine: tuple[Dice, bool] | None,
        theirs: tuple[Dice, bool] | None,
        shared: bool,
    ) -> None:
        """Log the roll. Each side's working is shown only to those who know its numbers."""
        actor, library, their_side = self.use.actor, self.library, self.theirs(target)
        their_notes = []
        if theirs and their_side:
            their_sum = their_side.working(theirs[0], library)
            their_notes = their_side.remarks(*theirs, target, library)
        if mine is None:
            if not their_notes:
                return self.tell_resistance(
                    target, False, Note(Message("The fallen make no tests."))
                )
            whole = Message("{test} against {difficulty}", test=their_sum, difficulty=terms.number)
            note = Note(whole, (actor.id, target.id), Note(their_sum, (target.id,)))
            return self.tell_resistance(target, not verdict.success, note, *their_notes)

        side = self.mine(target)
        my_sum = side.working(mine[0], library)
        number: Text = str(terms.number)
        if isinstance(self.row, Against):
            number = Message(
                "{value} {amount}", value=library.label(self.row.theirs), amount=terms.number
            )
        whole = Message(
            "{test} against {difficulty}",
            test=my_sum,
            difficulty=their_sum if their_notes else number,
        )
        about = (actor.id,) if shared else (actor.id, target.id)
        notes = [
            Note(whole, about, Note(my_sum, (actor.id,))),
            *side.remarks(*mine, actor, library),
        ]
        notes += [
            each._replace(text=each.text and Message("Theirs: {text}", text=each.text))
            for each in their_notes
        ]
        said = VERDICTS["success" if verdict.success else "failure"]
        if verdict.extreme:
            said = AUTOMATIC[DOUBLE_SIX if verdict.success else DOUBLE_ONE]
        return self.tell_roll(None if shared else target, verdict.success, said, *notes)


def _value_of(target: Actor, key: str) -> int:
    """A target's value as it stands in the fight, where a grab halves Defense and Movement."""
    if isinstance(target, Fighter) and key in ("defense", "movement"):
        return target.defense if key == "defense" else target.movement
    return target.bearer.read(Name(key)) or 0
