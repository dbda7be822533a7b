"""Tables with cells swapped for others, answered at random."""

from collections import Counter
from random import Random

import pytest

from campaigns.core.wording import render_message
from characters.selectors import characters_of
from fenaria.transfer.spreadsheets.reading import read_table
from fenaria.transfer.spreadsheets.services import import_table
from fenaria.transfer.spreadsheets.sources import from_text
from fenaria.transfer.spreadsheets.xp.plan import XP
from rules.messages import Refusal
from tests.fenaria.transfer import kept_tables

TABLES = [each.rows for each in kept_tables.XP.values()]
CELLS = [cell for rows in TABLES for row in rows for cell in row]
CELLS += ["29/02", "S0", "S1.5", "-3", "99", "#N/A", "ajuste", "²", "٣", "31/12/1969", "46093"]


def jumbled(random):
    rows = [list(row) for row in random.choice(TABLES)]
    for _ in range(random.randint(1, 4)):
        row = random.choice(rows)
        row[random.randrange(len(row))] = random.choice(CELLS)
    return from_text("\n".join("\t".join(row) for row in rows))


def answered(member, source, random):
    answers = {}
    while True:
        reading = read_table(source, XP.layout, answers)
        plan = XP.plan(member, reading)
        if not reading.questions.open:
            return answers, plan
        for question in reading.questions.open:
            if question.options:
                answers[question.id] = random.choice(list(question.options)[:3])
            else:
                answers[f"skip-{question.id}"] = "yes"


@pytest.mark.parametrize("seed", range(3))
def test_the_preview_tells_what_the_import_does(table, seed):
    random, member, outcomes = Random(seed), table.referee.member, Counter()
    for _ in range(20):
        source = jumbled(random)
        try:
            answers, plan = answered(member, source, random)
        except Refusal:
            outcomes["refused"] += 1
            continue
        assert import_table(member, XP, source, answers) == plan.changes
        totals = {each.name: each.xp for each in characters_of(table.campaign)}
        for name, shown in plan.totals:
            assert render_message(shown).partition(" XP")[0].split()[-1] == str(totals[name])
        outcomes["imported"] += 1
    assert outcomes["imported"] > outcomes["refused"]
