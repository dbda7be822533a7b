"""A test in words, for the log and for the sheet."""

from campaigns.journal.events import EventKind, Sentence
from rules.fenaria.attempts import Attempt, Terms
from rules.fenaria.rolls import DOUBLE_ONE, DOUBLE_SIX, Dice, Outcome
from rules.fenaria.values import LABELS
from rules.library import Library
from rules.messages import Message, Text, sentences, signed
from rules.terms import spoken

TESTED = EventKind("roll.tested", "{name} tests {value}. {verdict}")
FEAT_USED = EventKind("roll.feat_used", "{name} uses {entry}. {verdict}")
TESTED_AGAINST = EventKind(
    "roll.tested_against", "Another tests {value} against {name}'s {entry}. {verdict}"
)

VERDICTS: dict[Outcome, Message] = {
    "success": Message("Success"),
    "tie": Message("Tie: the referee decides"),
    "failure": Message("Failure"),
}
AUTOMATIC = {DOUBLE_SIX: Message("Automatic success"), DOUBLE_ONE: Message("Automatic failure")}


def describe_dice(dice: Dice, real: bool) -> Message:
    if real:
        return Message("Real dice {first}, {second}", first=dice[0], second=dice[1])
    return Message("App dice {first}, {second}", first=dice[0], second=dice[1])


def describe_test(terms: Terms) -> Text:
    """ "Body test (swimming) against 43"."""
    test = Message("{value} test", value=LABELS[terms.value])
    if terms.situation:
        test = Message("{test} ({situation})", test=test, situation=spoken(terms.situation))
    if terms.difficulty is None:
        return test
    return Message("{test} against {difficulty}", test=test, difficulty=terms.difficulty)


def verdict(attempt: Attempt) -> Text:
    if attempt.dice in AUTOMATIC:
        return AUTOMATIC[attempt.dice]
    if attempt.outcome is None:
        return Message("Total {n}", n=attempt.total)
    return VERDICTS[attempt.outcome]


def headline(name: Text, attempt: Attempt, library: Library) -> Sentence:
    stake, value, result = attempt.stake, LABELS[attempt.terms.value], verdict(attempt)
    if stake is None:
        return TESTED(name=name, value=value, verdict=result)
    if stake.text and attempt.outcome == "success" and stake.entry in library:
        text = library[stake.entry].wording(stake.text)
        result = Message("{name}: {reason}", name=result, reason=text)
    kind = TESTED_AGAINST if stake.by_another else FEAT_USED
    return kind(name=name, value=value, entry=library.name(stake.entry), verdict=result)


def add_term(sum_so_far: Text, amount: int, source: Text) -> Text:
    if not amount:
        return sum_so_far
    if amount < 0:
        return Message("{sum} − {source} {n}", sum=sum_so_far, source=source, n=-amount)
    return Message("{sum} + {source} {n}", sum=sum_so_far, source=source, n=amount)


def modifier_name(amount: int, reason: str = "") -> Text:
    return spoken(reason) or (Message("penalty") if amount < 0 else Message("bonus"))


def working(attempt: Attempt, library: Library) -> Text:
    """ "52 + Body 3 = 55 against 43. Inverted by Swimming. Real dice 2, 5"."""
    terms = attempt.terms
    parts = add_term(str(attempt.r), attempt.score, LABELS[terms.value])
    for edge in attempt.edges:
        parts = add_term(parts, edge.bonus, edge.title(library))
    parts = add_term(parts, attempt.modifier, modifier_name(terms.modifier, terms.reason))
    parts = Message("{sum} = {total}", sum=parts, total=attempt.total)
    if terms.difficulty is not None:
        parts = Message("{test} against {difficulty}", test=parts, difficulty=terms.difficulty)
    notes: list[Text] = [parts]
    if inverters := tuple(edge.title(library) for edge in attempt.edges if edge.inverts):
        notes.append(Message("Inverted by {names}", names=inverters))
    if attempt.penalty_ignored:
        amount, reason = signed(terms.modifier), spoken(terms.reason)
        notes.append(Message("Ignores {amount} for {reason}", amount=amount, reason=reason))
    if attempt.ruling:
        notes.append(Message("The referee decided the tie"))
    if attempt.dice:
        notes.append(describe_dice(attempt.dice, attempt.real_dice))
    return sentences(notes)
