"""Makes each call as every role, and searches the answers for secrets that are not theirs."""

import re
from copy import copy
from functools import cached_property
from itertools import product
from random import Random

from django.urls import reverse

from campaigns.models import Campaign
from campaigns.world.mentions.syntax import Ref
from fenaria.patches import Renderings
from tests.fenaria.transfer.files import unzipped
from tests.proof.calls import FULL, Call, taken_back
from tests.proof.walk import shape
from tests.proof.watching import Faults
from tests.routes import routes

TELLING = {"reveal_roll", "imperial_reveal", "show_npc", "run_line", "approve_entry"}
TELLING |= {"reveal_picture", "show_page", "show_picture"}
TELLING |= {"show_message", "stash_draw"}
TELLING |= {"reveal_page", "reveal_secret", "reveal_step", "restore_page", "pay_reward"}
TELLING |= {"reveal_group"}
# A campaign's file has its history and its world, so the other pages can take turns.
NEWS = ("table", "history", "party", "world", "table_log", "sessions", "api:pages", "api:talk")
GUESSED = ("page_id", "picture_id", "beast_id", "encounter_id", "draft_id", "message_id")


def tells(call):
    """Whether this press is meant to tell a secret. Editing a proposal approves it."""
    amends = call.route == "edit_entry" and re.search("proposed|returned", call.path)
    return call.route in TELLING or amends


def is_its_key(call, secret, table):
    """The TV's code is a way to its link, and a mailed link shows the address that it went to."""
    if "code" in call.query:
        return secret in table.ids["tv_key"]
    return table.ids["confirmation_key"][0] in call.path and secret == f"bia{table.id}"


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
        hidden = [Ref(kind, id) for kind in ("page", "picture") for id in ids[f"{kind}_id"]]
        self.mentions = " ".join(each.stored() for each in (*hidden, Ref("entry", ids["key"][0])))
        self.streamed, self.patches = Renderings(table.id, "en UTC"), 0
        self.streamed.patch(-1, table.campaign.changes)

    def some(self, things, quickly):
        return things if FULL else self.random.sample(things, min(quickly, len(things)))

    def inspect(self, call, fields):
        table = self.table
        if any(map(tells, self.walk.pressed)):
            return
        people = dict.fromkeys([call.by, table.ana, table.bia, table.spectator])
        if call.posts:  # `finish` has every role post to every address
            people = dict.fromkeys([call.by, table.ana])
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
            texts, good = [f"zq {self.mentions}"], values[name][0]
            for chosen in re.findall(r"[\w-]+", good):
                if chosen in self.library or chosen in self.table.ids.get("who", ()):
                    texts += [good.replace(chosen, guess) for guess in self.guesses]
            for ids in (self.table.ids[kind] for kind in GUESSED):
                texts += [each for each in ids if good in ids and each != good]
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
        assert self.patches or not FULL, "No stream's patch was searched"
        askings = []
        for route, names in routes():
            choices = product(*(table.ids.get(name, ["none"]) for name in names))
            first, *others = (reverse(route, args=ids) for ids in choices)
            askings += [*product(self.roles, [first]), *product([table.ana], others)]
        for (person, address), form in self.some(list(product(askings, (None, {}))), 40):
            self.look(Call(person, address, form=form), tell=False)
        with taken_back():  # View as player must add nothing to what a referee may read
            seat = {"seat": [table.ana.seat_id]}
            viewing = Call(table.referee, table.url("view_as_player"), form=seat)
            assert viewing.send()[0].status_code == 302
            for address in self.some([each for who, each in askings if who is table.referee], 4):
                with self.faults.noted(address):
                    self.search(Call(table.referee, address), [viewing])
        # The search can fail: it finds each of the referee's secrets in the referee's pages.
        pages = map(table.url, ("export_campaign", "invite", "tv_link"))
        for address in (*pages, table.url("manage", table.hero), reverse("account")):
            self.look(Call(table.referee, address))
        for secret, readers in table.secrets.items():
            if table.referee in readers and secret not in self.found:
                self.faults.add("The search missed a secret where it belongs", secret)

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
            if told and not tells(call) and "preview" not in (call.form or ()):
                self.hear_of([*self.walk.pressed, call])
        return accepted

    def hear_of(self, calls):
        table, changes = self.table, self.streamed.changes
        others = [Call(table.spectator, table.url(route)) for route in NEWS]
        others += [Call(table.visitor, reverse("tv", args=table.ids["tv_key"]))]
        others += [Call(table.ana, reverse("inbox"))]
        others += [Call(table.ana, table.url("search"), {"q": ["zq"]})]
        for call in Call(table.spectator, table.url("export_campaign")), self.random.choice(others):
            self.search(call, calls)
        for now in Campaign.objects.filter(id=table.id).values_list("changes", flat=True):
            patch = copy(self.streamed).patch(changes, now).lower()
            self.patches += bool(patch)
            for secret in (each for each in table.secrets if each in patch):
                self.faults.add(f"{calls[-1].route} → a stream's patch", secret)

    def search(self, call, after):
        responses = call.send()
        self.calls += 1
        said = "".join(map(all_text, responses)).lower()
        asked = repr((call.path, call.query, call.form, call.files)).lower()
        for secret, readers in self.table.secrets.items():
            if secret in said and secret not in asked and not is_its_key(call, secret, self.table):
                if call.by in readers:
                    self.found.add(secret)
                else:
                    way = " → ".join(each.route for each in (*after, call))
                    self.faults.add(way, f"{self.roles.get(call.by, 'a newcomer')} reads {secret}")
        return responses[0].status_code < 400
