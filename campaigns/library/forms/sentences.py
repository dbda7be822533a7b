"""Rules as sentences to write in. Each placeholder is a field, and is tapped where it stands."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from campaigns.core.wording import render_message
from rules.field_specs import Slot
from rules.messages import PLACEHOLDER, Message, Text
from rules.records import Row
from rules.whens import Comparison

WORDS = re.compile(r"([\W\d]*)(.*?)(\W*)", re.DOTALL)
SHORTEST_VERB = 4

# For the questions of an action or an entry. A record has each sentence whose fields it has.
SENTENCES = (
    Message("Takes {takes}"),
    Message("Aim at {aim}"),
    Message("Equals {formula}"),
    Message("Up to {maximum}, starting {starts}"),
    Message("In play: {serves}"),
    Message("Its attacks deal damage of {damage_kind}"),
    Message("Costs {cost} from the {pool}"),
    Message("Checks {skill} at {difficulty}, needing {needed}"),
)
# What comes before a row, where its own sentence does not say which slot it is in.
LEADS = {
    "costs": Message("Costs {costs}"),
    "only_if": Message("Only if {comparison}"),
    "lasts": Message("Lasts {lasts}"),
    "time": Message("Outside a fight, it goes on {time}"),
    "ends_on": Message("{roll} to end it"),
    "automatic": Message("On while {comparison}"),
}
INVITATIONS = {
    "requirements": Message("Add a dependency…"),
    "effects": Message("Add an effect…"),
    "actions": Message("Add an action…"),
    "costs": Message("Add a cost to its attacks…"),
    "lasts": Message("Say how long it lasts…"),
    "ends_on": Message("Add a roll that ends it…"),
    "automatic": Message("Have it come on by itself…"),
    "returns": Message("Say when it comes back…"),
    "scores": Message("Add a number…"),
    "formulas": Message("Replace a formula…"),
    "spells": Message("Limit how spells are learned…"),
    "when": Message("Say when it counts…"),
    "only_if": Message("Add a limit…"),
}


class Piece(NamedTuple):
    """Words; a field, by its name; or the words that open the list of other kinds of row."""

    role: Literal["words", "field", "verb"]
    text: str


def fields_in(sentence: Message) -> list[str]:
    return PLACEHOLDER.findall(sentence.text)


def sentences_for(names: Collection[str]) -> list[Message]:
    return [each for each in SENTENCES if set(fields_in(each)) <= set(names)]


def in_slot(slot: Slot, row: type[Row], text: Text, *, of_entry: bool) -> Text:
    """A row's sentence, or its description, with the words that its slot adds."""
    if slot.name == "when" and row is Comparison:
        return Message("while {comparison}", comparison=text)
    if slot.name == "costs" and of_entry:
        return Message("Each attack costs {costs}", costs=text)
    if lead := LEADS.get(slot.name):
        return Message(lead.text, **dict.fromkeys(fields_in(lead), text))
    return text


def pieces_of(sentence: Text, *, with_verb: bool = False) -> list[Piece]:
    parts = PLACEHOLDER.split(render_message(sentence))
    pieces = [Piece("field" if n % 2 else "words", part) for n, part in enumerate(parts) if part]
    if not with_verb:
        return pieces
    split = {n: WORDS.fullmatch(each.text) for n, each in enumerate(pieces) if each.role == "words"}
    place, (before, verb, after) = max(
        ((n, found.groups()) for n, found in split.items() if found),
        key=lambda each: min(len(each[1][1]), SHORTEST_VERB),
    )
    pieces[place : place + 1] = Piece("words", before), Piece("verb", verb), Piece("words", after)
    return pieces
