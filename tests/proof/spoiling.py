"""Gives each call bad values, and watches the site and a neighbouring campaign."""

import re
from random import Random

from django.apps import apps
from django.db import connection

from campaigns.models import Campaign
from tests.proof.bad_values import FOREIGN, UNLIMITED, spoiled
from tests.proof.calls import FULL, Call
from tests.proof.planted import Planted
from tests.proof.watching import Faults, answer, writes

PAGES = ("party", "table", "ledger", "library", "history", "queue", "people", "print_party")
PAGES += ("export_campaign", "ledger_csv", "api:ledger")
ID_KINDS = ("campaign_id", "character_id", "seat_id", "roll_id", "beast_id")
OWNERS = ("campaign", "character", "entry", "seat")


def rows_of(campaign_id):
    rows = [list(Campaign.objects.filter(id=campaign_id).values())]
    for model in apps.get_models():
        for owner in OWNERS:
            if hasattr(model, owner) and hasattr(model, f"{owner}_id"):
                way = owner if owner == "campaign" else f"{owner}__campaign"
                found = model.objects.filter(**{way: campaign_id})
                rows.append(list(found.order_by("pk").values()))
    return rows


class Trial:
    def __init__(self, table, walk):
        self.table, self.random, self.faults, self.calls = table, Random(7), Faults(), 0
        self.neighbour = neighbour = Planted(table.campaign.system_key)
        neighbour.campaign.characters.update(name="Neighbour")
        neighbour.campaign.members.update(name="Neighbour")
        neighbour.campaign.sessions.update(title="Neighbour")
        Campaign.objects.filter(id=neighbour.id).update(name="Neighbour")
        self.rows = rows_of(neighbour.id)

    def foreign(self, text):
        """The text with an id of the neighbour's in place of ours, of the same kind if known."""
        if ours := re.search(r"\b[0-9a-f]{16}\b", text):
            kinds = [kind for kind, ids in self.table.ids.items() if ours[0] in ids]
            for kind in kinds[:1] or ID_KINDS:
                for theirs in self.neighbour.ids.get(kind, ())[:1]:
                    yield text.replace(ours[0], theirs)
        elif text.isdecimal() and self.table.campaign.actions.filter(id=text[:9]).exists():
            yield str(self.neighbour.campaign.actions.last().id)

    def inspect(self, call, fields):
        if call.route not in ("hurt", "buy"):  # one piece of code reads every form's token
            fields = [name for name in fields if name != "once"]
        calls = list(spoiled(call, fields, self.foreign))
        if not FULL:
            calls = [self.random.choice(calls)] if calls and (call.posts or call.query) else []
        for place, fault, bad in calls:
            self.calls += 1
            with self.faults.noted(f"{call.route} {place}: {fault}"):
                self.attempt(bad, fault)

    def attempt(self, call, fault):
        with writes() as written:
            responses = answer(call)
        if fault == FOREIGN:
            assert not any(b"Neighbour" in each.content for each in responses), "It was shown"
            assert not written or rows_of(self.neighbour.id) == self.rows, "It was changed"
        elif written and responses[0].status_code < 400:
            assert not UNLIMITED.search("".join(written)), "It was stored, beyond any limit"
            connection.check_constraints()
            self.open_pages(4 if FULL and fault == "markup" else 1)

    def open_pages(self, number):
        table = self.table
        pages = [table.url(route) for route in PAGES]
        pages += [table.url(route, table.hero) for route in ("sheet", "xp", "manage", "builder")]
        for address in self.random.sample(pages, number):
            answer(Call(table.referee, address))

    def finish(self):
        assert rows_of(self.neighbour.id) == self.rows
