"""Gives each call bad values, and watches the site and a neighbouring campaign."""

import re
from collections import Counter
from random import Random

from django.apps import apps
from django.db import connection

from campaigns.journal.opaque_ids import number_of, opaque
from campaigns.models import Campaign
from campaigns.world.mentions.syntax import Ref
from campaigns.world.models import Draft, Revision, Secret, Step
from campaigns.world.pictures.models import Pin
from rules.imperial.values import SKILLS
from tests.proof.bad_values import FOREIGN, FORMULAS, UNLIMITED, in_the_headers, spoiled
from tests.proof.calls import FULL, Call, followed
from tests.proof.planted import MARKUP, Planted
from tests.proof.walk import shape
from tests.proof.watching import Faults, answer, unbroken, writes

PAGES = ("party", "table", "ledger", "library", "history", "queue", "people", "print_party")
PAGES += ("export_campaign", "ledger_csv", "api:ledger")
PAGES += ("world", "table_log", "sessions", "plan", "export_notes", "download_sessions")
PAGES += ("pictures", "api:pages", "api:talk", "api:agenda")
ID_KINDS = ("campaign_id", "character_id", "seat_id", "roll_id", "beast_id", "page_id")
OWNERS = ("campaign", "character", "entry", "seat", "member", "page", "picture")
MENTIONED = ("page", "character", "session", "picture")

# These routes bind another's form.
SAME_FORM = {
    **dict.fromkeys(("edit_entry", "restore_entry", "copy_entry"), "new_entry"),
    **dict.fromkeys(("propose", "from_recipe"), "new_entry"),
    **dict.fromkeys(("edit_beast", "change_npc"), "new_beast"),
    "ask_rebuild": "builder",
}
ONE_READER = ("version", "preview")  # in every form
LOOPED = re.compile(f"^(?:(score|subject)-.*|{'|'.join(SKILLS)})$")  # one loop makes these fields
WITH_HEADERS = ("table", "roll", "sessions", "account", "live")
WITH_DICE = ("say", "api:dice_odds")
SAMPLED = 1 / 3  # of the calls, ordinarily
# Ids, digests and moments, which differ between two requests that store the same.
PASSING = re.compile(r"\b([0-9a-f]{16}){1,4}\b|datetime\(.*?\)|[\d-]{10}[ T][\d:]{8}\.\d+")


def rows_of(campaign_id):
    rows = [list(Campaign.objects.filter(id=campaign_id).values())]
    for model in apps.get_models():
        owners = [each for each in OWNERS if hasattr(model, each) and hasattr(model, f"{each}_id")]
        for owner in owners[:1]:
            way = owner if owner == "campaign" else f"{owner}__campaign"
            rows.append(list(model.objects.filter(**{way: campaign_id}).order_by("pk").values()))
    return rows


def mark_as_the_neighbours(campaign):
    for named in (campaign.characters, campaign.members, campaign.encounters):
        named.update(name="Neighbour")
    drafts = Draft.objects.filter(member__campaign=campaign)
    for titled in (campaign.sessions, campaign.planned_sessions, campaign.pages, campaign.pictures):
        titled.update(title="Neighbour")
    drafts.update(title="Neighbour", values={"title": "Neighbour"})
    for written in (campaign.messages, campaign.plan_lines, campaign.recap_notes):
        written.update(text="Neighbour")
    for model in (Secret, Step, Revision):
        model.objects.filter(page__campaign=campaign).update(text="Neighbour")
    Pin.objects.filter(picture__campaign=campaign).update(label="Neighbour")
    Campaign.objects.filter(id=campaign.id).update(name="Neighbour")


class Trial:
    def __init__(self, table, walk):
        self.table, self.random, self.faults, self.calls = table, Random(7), Faults(), 0
        self.neighbour, self.readers = Planted(table.campaign.system_key), Counter()
        mark_as_the_neighbours(self.neighbour.campaign)
        self.rows = rows_of(self.neighbour.id)
        connection.check_constraints()  # or each attempt would check every planted row again

    def foreign(self, text):
        """The text with an id of the neighbour's in place of ours, of the same kind if known."""
        ids = self.neighbour.ids
        if ours := re.search(r"\b[0-9a-f]{16}\b", text):
            kinds = [kind for kind, ids in self.table.ids.items() if ours[0] in ids]
            for kind in kinds[:1] or ID_KINDS:
                for theirs in ids.get(kind, ())[:1]:
                    yield text.replace(ours[0], theirs)
        elif number_of(text):
            yield opaque(self.neighbour.campaign.actions.last().id)
        elif text == MARKUP:
            yield " ".join(Ref(kind, ids[f"{kind}_id"][0]).stored() for kind in MENTIONED)

    def is_new(self, call, name):
        """Whether the code that reads this field has yet to get every bad value."""
        form = name if name in ONE_READER else SAME_FORM.get(call.route, call.route)
        reader = form, call.posts, shape(LOOPED.sub(r"\1-", name))
        self.readers[reader] += 1
        return not name or self.readers[reader] == 1

    def spoilings(self, call, fields):
        more = FORMULAS if call.route in WITH_DICE else {}
        for name in fields:
            if name != "once" or call.route in ("hurt", "buy"):  # one piece of code reads them all
                every = list(spoiled(call, [name], self.foreign, more))
                yield from every if self.is_new(call, name) else self.random.sample(every, 1)
        if "" in fields and call.route in WITH_HEADERS:
            yield from in_the_headers(call)

    def inspect(self, call, fields):
        if not FULL and (self.random.random() > SAMPLED or not (call.posts or call.query)):
            return
        calls, stored = list(self.spoilings(call, fields)), set()
        for place, fault, bad in calls if FULL else self.random.sample(calls, min(1, len(calls))):
            self.calls += 1
            with self.faults.noted(f"{call.route} {place}: {fault}"):
                if attempt(bad, fault, stored, self.check_neighbour):
                    self.open_pages(2 if FULL and fault == "markup" else 1)

    def open_pages(self, number):
        table = self.table
        pages = [table.url(route) for route in PAGES] + [f"{table.url('search')}?q=zq"]
        pages += [table.url(route, table.hero) for route in ("sheet", "xp", "manage", "builder")]
        for address in self.random.sample(pages, number):
            answer(Call(table.referee, address))

    def check_neighbour(self):
        assert rows_of(self.neighbour.id) == self.rows, "The neighbour was changed"

    finish = check_neighbour


def attempt(call, fault, stored, check_neighbour=None):
    """Whether it stored something new, which pages must then be able to show.

    `stored` holds what the earlier attempts on this form did. A form ignores many a field.
    """
    with writes() as written:
        response = call.first_response()
    if fault == FOREIGN:
        responses = unbroken(followed(response))
        assert not any(b"Neighbour" in each.content for each in responses), "It was shown"
        if written and response.status_code < 400:
            check_neighbour()
        return False
    outcome = PASSING.sub("", "".join(written) + response.get("Location", ""))
    if response.status_code == 302 and outcome in stored:
        return False
    stored.add(outcome)
    unbroken(followed(response))
    if not (written and response.status_code < 400):
        return False
    assert not UNLIMITED.search("".join(written)), "It was stored, beyond any limit"
    connection.check_constraints()
    return response.status_code != 200 or call.json is not None  # or else it was a preview
