"""What a move did, as data from which the journal and a trial are both written."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rules.amounts import Worked, dice_in
from rules.messages import Detail, Message, Plural, Text, sentences
from rules.records import Names
from rules.sums import Value

# The keys are the journal's kinds of event, so a released one keeps its placeholders.
WORDINGS = {
    "play.used": Message("{name} uses {entry}"),
    "play.used_on": Message("{name} uses {entry} on {target}"),
    "play.cast": Message("{name} casts {spell}"),
    "roll.cast": Message("{name} casts {spell}"),
    "play.cast_on": Message("{name} casts {spell} on {target}"),
    "play.energy_spent": Message("{name} works magic"),
    "play.energy_spent_on": Message("{name} works magic: {what}"),
    "play.set_off": Message("{name}: {entry} is set off"),
    "play.said": Message("{name}: {text}"),
    "play.unaffected": Message("{entry} does nothing to {name}"),
    "roll.rolled_for": Message("{name} rolls for {entry}. {verdict}"),
    "roll.rolled_against": Message("{name} rolls for {entry} against {target}. {verdict}"),
    "roll.resisted": Message("{name} resists {entry}"),
    "roll.not_resisted": Message("{name} fails to resist {entry}"),
    "roll.to_end": Message("{name} rolls to be rid of {entry}. {verdict}"),
    "roll.again": Message("{name} rolls again, in place of the last roll"),
    "roll.tested": Message("{name} tests {value}. {verdict}"),
    "roll.checked": Message("{name} checks {skill}: {verdict}"),
    "roll.opposed_check": Message("{name} makes an opposed check of {skill}"),
    "roll.hit": Message("{name} hits {target} for {damage}"),
    "roll.grabbed": Message("{name} grabs {target} for {damage}"),
    "roll.missed": Message("{name} misses {target}"),
    "play.countered": Message("{name} counters {target} for {damage}"),
    "play.hurt": Message("{name} takes {n} damage"),
    "play.healed": Message("{name} is healed by {n}"),
    "play.healed_and_woke": Message("{name} is healed by {n}, and wakes"),
    "play.afflicted": Message("{name} is now {condition}"),
    "play.cured": Message("{name} is no longer {condition}"),
    "play.gained": Message("{name} gains {n} {resource}"),
    "play.lost": Message("{name} loses {n} {resource}"),
    "play.rested": Message("{name} rests"),
    "play.rested_and_woke": Message("{name} rests, and wakes"),
    "play.cannot_act": Message("{name} cannot act, and the turn passes"),
    "play.cut_short": Message("{name}: too much happened at once, so the rest was left out"),
    "play.turns_left_out": Message("{name}: only the first {turns} turns of that time were played"),
    "play.standing_set": Message("{name} is {standing}"),
    "play.ruled_fainted": Message("{name} faints"),
    "play.ruled_up": Message("{name} stays up"),
    "roll.vitality_tied": Message("{name} ties a Vitality test: the referee decides"),
    "roll.dying": Message("{name} dies, once the referee confirms it"),
    "roll.fainted": Message("{name} faints"),
    "roll.stayed_up": Message("{name} stays up"),
}

Knows = Callable[[str], bool]  # whether the reader may have this actor's numbers


class Note(NamedTuple):
    """A part of the working. Whoever may not read it reads `otherwise`."""

    text: Text
    about: tuple[str, ...] = ()  # the actors whose numbers it gives away
    otherwise: "Note | None" = None
    secret: bool = False  # it gives a hidden entry away
    dice: tuple[tuple[int, int], ...] = ()  # each face with its die's sides, in the order read

    def read_by(self, knows: Knows | None) -> Text:
        if knows is None or (not self.secret and all(map(knows, self.about))):
            return self.text
        return self.otherwise.read_by(knows) if self.otherwise else ""


@dataclass(frozen=True, slots=True)
class Happening:
    kind: str
    who: str
    other: str
    values: Mapping[str, Detail]
    notes: Sequence[Note] = ()
    secret: bool = False
    roll: Any = None  # the game's own record of a roll, for whoever stores one
    outcome: str = ""  # of a roll: "success", "tie" or "failure"

    @property
    def thrown(self) -> Note | None:
        """The note that has its dice. They are for those who know whom that is `about`."""
        return next((note for note in self.notes if note.dice and not note.secret), None)

    @property
    def dice(self) -> tuple[tuple[int, int], ...]:
        return self.thrown.dice if self.thrown else ()

    def sentence(self, name: Text, target: Text = "") -> Message:
        return Message(WORDINGS[self.kind].text, name=name, target=target, **self.values)

    def detail(self, knows: Knows | None = None) -> Text:
        """All of the working, or as much as a player may read."""
        texts = [text for note in self.notes if (text := note.read_by(knows))]
        return sentences(texts) if texts else ""


def folded(happenings: Sequence[Happening]) -> list[Happening]:
    """Repeats become one, in the place of the last, with their numbers added up."""
    alike: dict[object, list[Happening]] = {}
    for each in happenings:
        values = tuple(value for name, value in each.values.items() if name != "n")
        key = (each.kind, each.who, each.other, each.secret, values, *each.notes[:1])
        alike[key] = [*alike.pop(key, ()), each]
    return [group[0] if len(group) == 1 else _added_up(group) for group in alike.values()]


def _added_up(group: Sequence[Happening]) -> Happening:
    last = group[-1]
    values = dict(last.values)
    if "n" in values:
        values["n"] = sum(n for each in group if isinstance(n := each.values["n"], int))
    times = Note(Plural("{n} time, of which the last", "{n} times, of which the last", len(group)))
    return replace(last, values=values, notes=(times, *last.notes))


def amount_note(worked: Worked, names: Names, *about: str, secret: bool = False) -> Note:
    if isinstance(worked.amount, int):
        return Note("")
    text = Message("{sum} = {total}", sum=worked.working(names), total=worked.total)
    sides = (dice.sides for dice in dice_in(worked.amount) for _ in range(dice.number))
    return Note(text, about, secret=secret, dice=tuple(zip(worked.faces, sides, strict=False)))


def add_term(sum_so_far: Text, amount: int, source: Text) -> Text:
    if not amount:
        return sum_so_far
    if amount < 0:
        return Message("{sum} − {source} {n}", sum=sum_so_far, source=source, n=-amount)
    return Message("{sum} + {source} {n}", sum=sum_so_far, source=source, n=amount)


def worked_sum(value: Value) -> Text:
    """ "20 + Backstab 15 = 35", or nothing if nothing was added."""
    first, *others = value.parts
    text: Text = str(first.amount)
    for part in others:
        text = add_term(text, part.amount, part.source)
    return Message("{sum} = {total}", sum=text, total=value.total) if others else ""


def moved_from(what: Text, old: int, new: int) -> Message:
    return Message("{what} {old} → {new}", what=what, old=old, new=new)
