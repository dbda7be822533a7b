"""Random entries of every kind, made from the same questions and slots that the forms ask."""

from decimal import Decimal
from functools import cache
from random import Random

from pydantic import ValidationError

from rules.belongings import Belongings, Item
from rules.field_specs import questions, slots
from rules.messages import Refusal
from rules.records import Scope
from rules.soundness import check_entries
from rules.vitals import Timer
from tests.games import SYSTEMS

WORDS = ("", "fire", "blade", "bow", "night")
NUMBERS = (0, 1, 2, 3, 5, -1, -4, 20, 1_000_000)
SIGNS = ("{} + {}", "{} - {}", "({}) * ({})", "({}) / ({})", "min({}, {})", "max({}, {})")


class Author:
    """Writes entries at random, and keeps those that could be saved."""

    def __init__(self, system, random):
        self.system, self.random = system, random
        self.library, self.house_rules = system.sample_library, system.house_rules()
        self.written = []

    def kinds(self):
        return list(self.system.kinds.values())

    def write(self, count):
        kinds = self.kinds()
        while len(self.written) < count:
            kind, key = self.random.choice(kinds), f"random-{len(self.written)}"
            try:
                entry = self.record(kind, kind, kind.scope, key=key, name=key)
                library = self.library.including(entry)
                check_entries([entry], library, self.system, self.house_rules)
            except (Refusal, ValidationError):
                continue
            self.library = library
            self.written.append(entry)
        return self.written

    def record(self, kind, entry_kind, scope, **fields):
        for question in questions(kind):
            if question.name not in fields and (question.required or self.random.random() < 0.5):
                fields[question.name] = self.answer(question, scope | question.scope)
        for slot in slots(kind):
            kinds = slot.offered(entry_kind, self.system)
            most = 4 if slot.name == "effects" else 1
            count = self.random.randint(slot.least, most) if kinds else 0
            rows = [
                self.record(each, entry_kind, scope | slot.scope)
                for each in self.random.choices([*kinds[:1] * 3, *kinds], k=count)
            ]
            fields[slot.name] = rows if slot.many else next(iter(rows), None)
        if fields.get("how") == "multiply" and self.random.random() < 0.7:
            fields["amount"] = self.random.choice(["½", "150%", "⅓", 2])
        return kind(**fields)

    def answer(self, question, scope):
        choose, shape = self.random.choice, question.shape
        if question.ask.amount is not None:
            return self.amount(scope, 2)
        if question.ask.options or question.ask.entries:
            choices = list(question.choices(self.system, self.library.values())) or [""]
            key = choose(choices[-3:] if self.random.random() < 0.3 else choices)
            return [key] if shape.item else key
        if shape.type in (int, Decimal):
            return self.random.randint(shape.bounds["ge"], min(shape.bounds["le"], 30))
        return choose([True, False]) if shape.type is bool else [] if shape.item else choose(WORDS)

    def amount(self, scope, depth):
        chance = self.random.random()
        if depth and chance < 0.3:
            operands = (self.amount(scope, depth - 1) for _ in range(2))
            return self.random.choice(SIGNS).format(*operands)
        if chance < 0.55:
            names = [name for name in self.system.names(self.written) if name.scope in scope]
            return str(self.random.choice(names))
        return "2d6" if Scope.DICE in scope and chance < 0.7 else self.random.choice(NUMBERS)


@cache
def random_sheet(system_key, seed):
    """The game, a sheet that holds most of 30 random entries, and those entries."""
    system, random = SYSTEMS[system_key], Random(seed)
    author = Author(system, random)
    entries = author.write(30)
    blank = system.evaluate(system.build(), system.state(), 20, author.library, author.house_rules)
    plain = system.revise(blank, library=system.sample_library)

    def some(role):
        return [each.key for each in entries if each.role == role and random.random() < 0.8]

    conditions = some("condition")
    state = {
        "conditions": conditions,
        "timers": {key: Timer(stacks=random.randint(1, 3), margin=7) for key in conditions},
        "spent": {e.key: random.randint(1, 30) for e in entries if e.is_in("resources")},
        "companions": [
            {"id": each.key, "entry": each.key, "ridden": True, "vitals": {}}
            for each in entries
            if each.kind == "companion"
        ],
    }
    if isinstance(blank.state.belongings, Belongings):
        items = [Item(id=key, entry=key, equipped=True) for key in some("gear")]
        state["belongings"] = Belongings(items=items)
    build = system.surprise(plain, random).replace(given=some("picked"))
    return system, system.revise(blank, build=build, state=system.state(**state)), entries
