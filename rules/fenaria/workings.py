"""A test in words."""

from collections.abc import Iterable

from rules.fenaria.attempts import Attempt
from rules.fenaria.rolls import DOUBLE_ONE, DOUBLE_SIX, Dice, Outcome
from rules.fenaria.talents import Edge
from rules.library import Library
from rules.messages import Message, Text, sentences, signed
from rules.table.happenings import add_term
from rules.terms import spoken

VERDICTS: dict[Outcome, Message] = {
    "success": Message("Success"),
    "tie": Message("Tie: the referee decides"),
    "failure": Message("Failure"),
}
AUTOMATIC = {DOUBLE_SIX: Message("Automatic success"), DOUBLE_ONE: Message("Automatic failure")}


def _explained(inversion: Text) -> Message:
    return Message(
        "{text} ({notes})", text=inversion, notes=Message("the higher die is read first")
    )


INVERTED = _explained(Message("Inverted"))


def describe_dice(dice: Dice, real: bool) -> Message:
    if real:
        return Message("Real dice {first}, {second}", first=dice[0], second=dice[1])
    return Message("App dice {first}, {second}", first=dice[0], second=dice[1])


def verdict(attempt: Attempt) -> Text:
    if attempt.dice in AUTOMATIC:
        return AUTOMATIC[attempt.dice]
    if attempt.outcome is None:
        return Message("Total {n}", n=attempt.total)
    return VERDICTS[attempt.outcome]


def modifier_name(amount: int, reason: str = "") -> Text:
    return spoken(reason) or (Message("penalty") if amount < 0 else Message("bonus"))


def with_edges(sum_so_far: Text, edges: Iterable[Edge], library: Library) -> Text:
    for edge in edges:
        sum_so_far = add_term(sum_so_far, edge.bonus, edge.title(library))
    return sum_so_far


def inverted_by(edges: Iterable[Edge], library: Library) -> Text:
    inverters = tuple(edge.title(library) for edge in edges if edge.inverts)
    return _explained(Message("Inverted by {names}", names=inverters)) if inverters else ""


def total_of(attempt: Attempt, library: Library) -> Text:
    """Such as "52 + Body 3 = 55"."""
    terms = attempt.terms
    parts = add_term(str(attempt.r), attempt.score, library.label(terms.value))
    parts = with_edges(parts, attempt.edges, library)
    parts = add_term(parts, attempt.modifier, modifier_name(terms.modifier, terms.reason))
    return Message("{sum} = {total}", sum=parts, total=attempt.total)


def working(attempt: Attempt, library: Library) -> Text:
    """The sum, such as "52 + Body 3 = 55 against 43", then what inverted it, and the dice."""
    terms, parts = attempt.terms, total_of(attempt, library)
    if terms.difficulty is not None:
        parts = Message("{test} against {difficulty}", test=parts, difficulty=terms.difficulty)
    notes: list[Text] = [parts, inverted_by(attempt.edges, library)]
    if attempt.penalty_ignored:
        amount, reason = signed(terms.modifier), spoken(terms.reason)
        notes.append(Message("Ignores {amount} for {reason}", amount=amount, reason=reason))
    if attempt.ruling:
        notes.append(Message("The referee decided the tie"))
    if attempt.dice:
        notes.append(describe_dice(attempt.dice, attempt.real_dice))
    return sentences([note for note in notes if note])
