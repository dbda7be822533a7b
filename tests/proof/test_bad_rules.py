"""Bad values in the entry editor, which asks other questions for each kind of entry and of row."""

import re
from random import Random

import pytest
from django.db import connection

from campaigns.rows import new_id
from rules.belongings import Item
from rules.field_specs import slots
from tests.cast import Table
from tests.games import SYSTEMS
from tests.pages import name_of
from tests.proof.bad_values import FORMULAS, spoiled
from tests.proof.calls import FULL, Call, taken_back
from tests.proof.spoiling import attempt
from tests.proof.watching import Faults, answer
from tests.rules.random_rules import Author

NAMED, DRAFTS = 20, 1500 if FULL else 3  # entries for rows to name, and entries that are tried
TYPED = "main :is(textarea, input[type=text], input[type=number])"


def kinds_within(record):
    yield type(record)
    for slot in slots(type(record)):
        for row in slot.rows(record):
            yield from kinds_within(row)


def kinds_offered(system, entry_kind, kind):
    yield kind
    for slot in slots(kind):
        for row in slot.offered(entry_kind, system):
            yield from kinds_offered(system, entry_kind, row)


def novelties(author, met):
    """Entries that name only the author's first ones, each with a kind that is not yet `met`."""
    library = author.library
    for _ in range(DRAFTS):
        entry = author.write(NAMED + 1).pop()
        author.library = library
        if not met >= (kinds := set(kinds_within(entry))):
            met |= kinds
            yield entry


def holder_of(table, entry):
    system = table.campaign.system
    blank = table.sheet(table.add(None, "Blank", status="draft"))
    plain = system.revise(blank, library=system.sample_library)
    build = system.surprise(plain, Random(1))
    state = {
        "condition": {"conditions": [entry.key]},
        "gear": {"belongings": {"items": [Item(id=new_id(), entry=entry.key, equipped=True)]}},
        "companion": {"companions": [{"id": new_id(), "entry": entry.key, "vitals": {}}]},
    }.get(entry.role or entry.kind, {})
    build = build.replace(given=[entry.key] * (entry.role == "picked"))
    hero = table.add(table.ana, "Hero", build, system.state(**state), status="draft")
    table.campaign.characters.filter(id=hero.id).update(status="active")
    table.campaign.restamp()
    return hero


def question_in(name, values):
    """The same for a field of one kind of row, wherever that row is and whatever it is about."""
    row, _, question = name.rpartition("-")
    chosen = values.get(f"{row}-type", [""])[0].split(":")
    return chosen[min(len(re.findall(r"\d+", row)), len(chosen), 2) - 1], question


@pytest.mark.usefixtures("unhurried", "reads_are_shared")
def test_no_answer_in_the_editor_breaks_it_or_the_sheet_that_holds_the_entry():
    faults, random, met, asked, offered, calls = Faults(), Random(7), set(), set(), set(), 0
    for key, system in SYSTEMS.items():
        table, author = Table(key), Author(system, random)
        table.write(*author.write(NAMED))
        connection.check_constraints()  # or each attempt would check these rows again
        for kind in system.kinds.values():
            offered.update(kinds_offered(system, kind, kind))
        for entry in novelties(author, met):
            with taken_back():
                table.write(entry)
                sheet = Call(table.ana, table.url("sheet", holder_of(table, entry)))
                editor = table.referee.get(table.url("edit_entry", entry.key))
                address, values = editor.form("Save")
                call, stored = Call.to(table.referee, address, form=values), set()
                typed = set(map(name_of, editor.tree.css(TYPED)))
                for name in sorted(values.keys() - {"csrfmiddlewaretoken", "once"}):
                    if (question := question_in(name, values)) in asked:
                        continue
                    asked.add(question)
                    every = list(spoiled(call, [name], lambda _: (), FORMULAS))
                    if not FULL or name not in typed:  # Django's own fields read every choice
                        every = random.sample(every, 2 if FULL else random.random() < 0.3)
                    for _, fault, bad in every:
                        calls += 1
                        with faults.noted(f"{key} {entry.kind} {question}: {fault}"):
                            if attempt(bad, fault, stored):
                                answer(sheet)
    print(f"{len(met)} kinds of entry and row, {len(asked)} questions, {calls} calls")
    assert not faults, str(faults)
    assert calls
    assert not FULL or offered <= met, offered - met
