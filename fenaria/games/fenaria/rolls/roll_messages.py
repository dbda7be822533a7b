"""A test in words, for the log and for the tray."""

from campaigns.core.faces import entry_emblem
from campaigns.journal.events import EventKind, Sentence
from campaigns.table.results import Help
from campaigns.table.scene import KINDS
from rules.fenaria.attempts import Attempt, Terms
from rules.fenaria.rolls import reading
from rules.fenaria.talents import Edge
from rules.fenaria.workings import verdict
from rules.library import Library
from rules.messages import Detail, Message, Text, percent, sentences, signed
from rules.terms import spoken

FEAT_USED = EventKind("roll.feat_used", "{name} uses {entry}. {verdict}")
TESTED_AGAINST = EventKind(
    "roll.tested_against", "Another tests {value} against {name}'s {entry}. {verdict}"
)
NPC_TESTED = EventKind("roll.npc_tested", "{name} makes a test")


def describe_test(terms: Terms, library: Library) -> Text:
    """ "Body test (swimming) against 43"."""
    test = Message("{value} test", value=library.label(terms.value))
    if terms.situation:
        test = Message("{test} ({situation})", test=test, situation=spoken(terms.situation))
    if terms.difficulty is None:
        return test
    return Message("{test} against {difficulty}", test=test, difficulty=terms.difficulty)


def outcome_text(attempt: Attempt, library: Library) -> Text:
    """What a feat's success means."""
    stake = attempt.stake
    if stake and stake.text and attempt.outcome == "success" and stake.entry in library:
        return library[stake.entry].wording(stake.text)
    return ""


def headline(name: Text, attempt: Attempt, library: Library, *, with_dice: bool) -> Sentence:
    stake, result = attempt.stake, verdict(attempt)
    if text := outcome_text(attempt, library):
        result = Message("{name}: {reason}", name=result, reason=text)
    values: dict[str, Detail] = {"name": name, "value": library.label(attempt.terms.value)}
    if with_dice:
        values["dice"] = tuple((face, 6) for face in attempt.faces)
    values |= {"verdict": result, "outcome": attempt.outcome or ""}
    if stake is None:
        return KINDS["roll.tested"](**values)
    kind = TESTED_AGAINST if stake.by_another else FEAT_USED
    return kind(entry=library.name(stake.entry), **values)


def what_helped(attempt: Attempt, edge: Edge, library: Library) -> Help:
    """Or hindered: what one edge did, and how the odds would have stood without it."""
    assert attempt.dice
    title, said = edge.title(library), list[Text]()
    if edge.inverts and edge.situations and edge.entry and not edge.hidden:
        title = Message("Good at {situation}", situation=spoken(edge.situations[0]))
    if edge.inverts and (lower := reading(attempt.dice)) != attempt.r:
        said.append(
            Message("The higher die goes first: {r}, not {lower}", r=attempt.r, lower=lower)
        )
    if edge.bonus:
        said.append(Message("{amount} to the total", amount=signed(edge.bonus)))
    before = attempt.replace(edges=[each for each in attempt.edges if each != edge]).odds
    if before and attempt.odds and before.success != attempt.odds.success:
        old, new = percent(before.success), percent(attempt.odds.success)
        said.append(Message("It took the chance from {old} to {new}", old=old, new=new))
    entry = None if edge.hidden else library.get(edge.entry)
    emblem = entry_emblem(entry) if entry else "sparkles"
    return Help(emblem, title, sentences(said) if said else "")
