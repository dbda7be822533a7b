"""Makes each call as every role, and searches the answers for secrets that are not theirs."""

import re
from functools import cached_property
from itertools import product
from random import Random

from django.urls import reverse

from tests.fenaria.transfer.files import unzipped
from tests.proof.calls import FULL, Call
from tests.proof.walk import shape
from tests.proof.watching import Faults
from tests.routes import routes

TELLING = {"reveal_roll", "imperial_reveal", "show_npc", "run_line", "approve_entry"}
TELLING |= {"reveal_picture", "show_page", "show_picture"}
TELLING |= {"show_message", "stash_draw"}
TELLING |= {"reveal_page", "reveal_secret", "reveal_step", "restore_page", "pay_reward"}
NEWS = ("table", "history", "export_campaign")


def tells(call):
    """Whether this press is meant to tell a secret. Editing a proposal approves it."""
    amends = call.route == "edit_entry" and re.search("proposed|returned", call.path)
    return call.route in TELLING or amends


def all_text(response):
    return response.serialize_headers().decode(errors="replace") + body_text(response)


def body_text(response):
    """Of a zip, the names and the contents of what it holds."""
    if response.get("Content-Type") == "application/zip":
        parts = unzipped(response.content).items()
        return "".join(name + part.decode(errors="replace") for name, part in parts)
    return response.content.decode(errors="replace")


class Search:
    def __init__(self, table, walk):
        self.table, self.walk, self.random = table, walk, Random(7)
        self.faults, self.found, self.made, self.calls = Faults(), set(), set(), 0
        self.roles = {person: role for role, person in table.people.items()}
        ids = table.ids
        self.guesses = [*ids["key"], *ids.get("npc_id", ()), *ids.get("place_id", ())[-2:]]

    def some(self, things, quickly):
        return things if FULL else self.random.sample(things, min(quickly, len(things)))

    def inspect(self, call, fields):
        table = self.table
        if any(map(tells, self.walk.pressed)):
            return
        people = dict.fromkeys([call.by, table.ana, table.bia, table.spectator])
        if not FULL:
            people = [table.ana if call.by is table.referee else call.by]
        for person in people:
            made = call.made_by(person)
            if self.look(made) and person is table.ana:
                for variant in self.some(list(self.variants(made)), 1):
                    self.look(variant)

    def variants(self, call):
        """Its preview, its refusals, and each of its choices pointed at something hidden."""
        part = "query" if call.form is None else "form"
        values = getattr(call, part)
        for name in sorted(values.keys() - {"csrfmiddlewaretoken", "once"}):
            texts, good = ["zq"], values[name][0]
            for chosen in re.findall(r"[\w-]+", good):
                if chosen in self.library or chosen in self.table.ids.get("who", ()):
                    texts += [good.replace(chosen, guess) for guess in self.guesses]
            if (first := (call.route, shape(name), len(texts))) not in self.made:
                self.made.add(first)
                yield from (call.replace(**{part: values | {name: [text]}}) for text in texts)
        if call.form:
            yield call.replace(form=values | {"preview": ["1"]})

    @cached_property
    def library(self):
        return self.table.library

    def finish(self):
        """Every address as every role, and a player's guess at each that names a secret."""
        table = self.table
        askings = []
        for route, names in routes():
            choices = product(*(table.ids.get(name, ["none"]) for name in names))
            first, *others = (reverse(route, args=ids) for ids in choices)
            askings += [*product(self.roles, [first]), *product([table.ana], others)]
        for (person, address), form in self.some(list(product(askings, (None, {}))), 40):
            self.look(Call(person, address, form=form), tell=False)
        # The search can fail: it finds each of the referee's secrets in the referee's pages.
        pages = map(table.url, ("export_campaign", "invite", "tv_link"))
        for address in (*pages, table.url("manage", table.hero), reverse("account")):
            self.look(Call(table.referee, address))
        for secret, readers in table.secrets.items():
            if table.referee in readers and secret not in self.found:
                self.faults["The search missed a secret where it belongs"].append(secret)

    def look(self, call, tell=True):
        """Search the answers and, after a referee's write, the pages that tell everybody of it."""
        table = self.table
        if not call.posts and not self.walk.pressed:
            if (call.by, call.address) in self.made:
                return True
            self.made.add((call.by, call.address))
        accepted = False
        with self.faults.noted(call.address):
            accepted = self.search(call, self.walk.pressed)
            told = FULL and tell and accepted and call.posts and call.by is table.referee
            for route in NEWS if told and not tells(call) else ():
                self.search(Call(table.spectator, table.url(route)), [*self.walk.pressed, call])
        return accepted

    def search(self, call, after):
        responses = call.send()
        self.calls += 1
        said = "".join(map(all_text, responses)).lower()
        asked = repr((call.path, call.query, call.form, call.files)).lower()
        for secret, readers in self.table.secrets.items():
            if secret in said and secret not in asked:
                if call.by in readers:
                    self.found.add(secret)
                else:
                    self.faults[" → ".join(each.route for each in (*after, call))].append(
                        f"{self.roles[call.by]} reads {secret}"
                    )
        return responses[0].status_code < 400
