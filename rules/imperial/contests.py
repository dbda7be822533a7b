"""An action's roll with a pool: a check, an attack, an opposed check, or a check to resist."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from rules import rolls
from rules.amounts import Name
from rules.effects import PARTS, ChangeCheck
from rules.imperial.checks import HARDEST, OUTCOMES, Check, Roll, SkillRoll
from rules.imperial.figures import Figures
from rules.imperial.values import HIGHEST, SKILLS
from rules.messages import Message, Plural, Text, signed
from rules.table.actors import Actor
from rules.table.changes import AnyChanges
from rules.table.contests import LoggedContest
from rules.table.happenings import Note
from rules.table.resolver import reads_target
from rules.table.uses import Thrown, Use, Verdict

AnyCheck = rolls.Check | rolls.CheckAgainst | rolls.OpposedCheck | rolls.ResistedCheck
Count = tuple[int, int]  # successes, and ones
NO_DICE = (0, 0)


class Terms(NamedTuple):
    """The checks that decide a roll against one target: the actor's, the target's, or both."""

    mine: Check | None
    theirs: Check | None

    def verdict(self, mine: Count, theirs: Count) -> Verdict:
        """Against another's dice, the margin is the successes to spare after the one that won."""
        (successes, ones), (their_successes, their_ones) = mine, theirs
        if self.mine is None:
            assert self.theirs
            short = self.theirs.to_pass - their_successes
            extreme = their_ones > 0 if short > 0 else their_successes == self.theirs.attribute
            return Verdict(short > 0, extreme, max(0, short - 1))
        spare = successes - (their_successes + 1 if self.theirs else self.mine.to_pass)
        extreme = successes == self.mine.attribute if spare >= 0 else ones > 0
        return Verdict(spare >= 0, extreme, max(0, spare))


def notes_on(
    roll: Roll, roller: Actor, real: bool, *remarks: Text, against: Actor | None = None
) -> list[Note]:
    """`against` is whoever's numbers the difficulty would give away."""
    working = Note(roll.working(), (roller.id,))
    if against:
        bare = Message("{dice}: {faces}", dice=str(roll.check.dice), faces=roll.faces)
        working = Note(roll.working(), (roller.id, against.id), Note(bare, (roller.id,)))
    whose = Message("Real dice") if real else Message("App dice")
    return [
        working,
        *(Note(each, (roller.id,)) for each in remarks),
        Note(whose, (roller.id,), dice=roll.dice),
    ]


def remarks_on(bearer: Any, skill: str, attribute: str, ranks: int) -> list[Text]:
    remarks: list[Text] = []
    if skill in SKILLS and SKILLS[skill].any_attribute:
        label = bearer.library.label(bearer.attribute_for(skill, attribute))
        remarks.append(Message("With {attribute}", attribute=label))
    if ranks < 0:
        remarks.append(Plural("Penalty of {n} rank", "Penalty of {n} ranks", -ranks))
    elif ranks:
        remarks.append(Plural("Bonus of {n} rank", "Bonus of {n} ranks", ranks))
    for each in bearer.effects(ChangeCheck):
        if each.effect.skill in ("", skill) and each.amount:
            change = Message(
                "{value} {amount}", value=PARTS[each.effect.part], amount=signed(each.amount)
            )
            remarks.append(Message("{text} ({notes})", text=change, notes=each.source))
    return remarks


class Pool(LoggedContest):
    def __init__(self, table: AnyChanges, use: Use, row: AnyCheck) -> None:
        super().__init__(table, use)
        self.row = row
        self.attribute: str = getattr(use.choices, "attribute", "")
        with_weapon = use.hand is not None and use.action.aim != "self"
        self.is_attack = isinstance(row, rolls.CheckAgainst) or with_weapon

    def terms(self, target: Actor) -> Terms:
        row, use, mine, theirs = self.row, self.use, None, None
        if isinstance(row, rolls.CheckAgainst):
            difficulty = target.bearer.read(Name(row.theirs)) or 0
        else:
            difficulty = use.total(row.difficulty, target)
        difficulty = max(1, min(HARDEST, difficulty))
        needed = max(1, min(HIGHEST, use.total(getattr(row, "needed", 1), target)))
        if not isinstance(row, rolls.ResistedCheck):
            mine = figures(use.bearer).check(
                row.skill,
                difficulty,
                needed,
                attribute=self.attribute,
                penalty=-use.choices.modifier,
                hand=use.hand,
            )
        if isinstance(row, rolls.OpposedCheck | rolls.ResistedCheck):
            theirs = figures(target.bearer).check(row.theirs, difficulty, needed)
        return Terms(mine, theirs)

    def describe(self, target: Actor) -> Text:
        mine, library = self.terms(target).mine, self.table.library
        if isinstance(self.row, rolls.Check) and mine and not reads_target(self.row):
            return Message(
                "{name}: {rule}", name=library.label(self.row.skill), rule=mine.describe()
            )
        rule = self.row.describe(library)
        return Message("{text} ({notes})", text=rule, notes=str(mine.dice)) if mine else rule

    def dice(self, targets: Sequence[Actor]) -> list[Thrown]:
        mine = self.terms(targets[0] if targets else self.use.actor).mine
        theirs = (self.terms(each).theirs for each in targets if self.table.typed_for(each))
        checks = [(Message("Your roll"), mine), *((Message("Their roll"), e) for e in theirs)]
        return [Thrown(label, e.dice.number, e.dice.sides) for label, e in checks if e]

    def odds(self, target: Actor) -> Mapping[Verdict, Fraction]:
        terms = self.terms(target)
        mine, theirs = (check.ways() if check else {NO_DICE: 1} for check in terms)
        ways: Counter[Verdict] = Counter()
        for first, m in mine.items():
            for second, n in theirs.items():
                ways[terms.verdict(first, second)] += m * n
        return {verdict: Fraction(n, ways.total()) for verdict, n in ways.items()}

    def roll(self) -> dict[Actor, Verdict]:
        table, use = self.table, self.use
        verdicts: dict[Actor, Verdict] = {}
        shared = isinstance(self.row, rolls.Check) and not reads_target(self.row)
        faces: tuple[int, ...] = ()
        for target in use.targets:
            terms, mine, theirs = self.terms(target), None, None
            if terms.mine:
                if not faces:
                    faces = table.roll(use.actor, terms.mine.dice.number, terms.mine.dice.sides)
                    real = table.real_dice
                mine = terms.mine.rolled(faces)
            if terms.theirs:
                pool = terms.theirs.dice
                theirs = terms.theirs.rolled(table.roll(target, pool.number, pool.sides))
            verdict = terms.verdict(
                mine.count if mine else NO_DICE, theirs.count if theirs else NO_DICE
            )
            if mine and not (shared and verdicts):
                self._tell(None if shared else target, verdict, mine, theirs, real)
            elif theirs:
                notes = notes_on(theirs, target, table.real_dice, against=use.actor)
                self.tell_resistance(target, not verdict.success, *notes)
            verdicts[target] = verdict
        return verdicts

    def _tell(
        self, target: Actor | None, verdict: Verdict, mine: Roll, theirs: Roll | None, real: bool
    ) -> None:
        assert not isinstance(self.row, rolls.ResistedCheck)
        use, skill = self.use, self.row.skill
        remarks = remarks_on(use.bearer, skill, self.attribute, use.choices.modifier)
        revealing = isinstance(self.row, rolls.CheckAgainst) or reads_target(self.row)
        notes = notes_on(mine, use.actor, real, *remarks, against=target if revealing else None)
        words = mine.verdict
        if theirs and target:
            their_roll = Message("Theirs: {text}", text=theirs.working())
            notes.append(Note(their_roll, (target.id,)))
            words = OUTCOMES["success" if verdict.success else mine.check.failure(mine.count[1])]
        if target or use.by != "will" or self.reads_npc_numbers:
            return self.tell_roll(target, verdict.success, words, *notes)
        return self.table.tell(
            "roll.checked",
            use.actor,
            None,
            *notes,
            roll=SkillRoll(skill=skill, roll=mine),
            outcome="success" if verdict.success else "failure",
            skill=self.table.library.label(skill),
            verdict=words,
        )


def figures(bearer: Any) -> Figures:
    assert isinstance(bearer, Figures)
    return bearer
