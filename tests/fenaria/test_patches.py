"""A patch that fits a player's table page makes it the page that they would have fetched."""

import json
from random import Random

import pytest

from campaigns.journal import actions
from campaigns.table.services.moves import hurt
from campaigns.table.talk.models import ChatMessage
from campaigns.world.services.pages import add_page
from fenaria.patches import Renderings
from fenaria.regions import TOKENS
from tests.cast import Table
from tests.imperial_cast import imperial_table
from tests.regions import patched, regions_of

ENGLISH = "en UTC"


class OpenTable:
    """The regions of somebody's table page, from its heading to the end of its log."""

    def __init__(self, table, person):
        page = person.get(table.url("table"))
        self.follows = set(page.select_one("#page")["data-follows"].split())
        main = page.html[page.html.index("<main") : page.html.index("</main>")]
        self.parts = regions_of(main)

    def take(self, patch):
        """Whether it fits."""
        self.parts = patched(self.parts, json.loads(patch))
        return self.parts is not None

    @property
    def markup(self):
        return TOKENS.sub(b"", "".join(text for _, text in self.parts).encode()).decode()


def moves_at(table, random):
    """Mostly what Bia does, for Ana and the spectator to be told of."""
    bia, referee, say = table.bia, table.referee, table.url("say")
    hers, anas = (table.campaign.characters.get(player=each.seat_id) for each in (bia, table.ana))
    secret = add_page(referee.member, {"title": "Tom"}, hidden=True)

    def roll(person, who, **more):
        if table.campaign.system_key == "fenaria":
            return person.post(table.url("roll", who), {"value": "body", **more})
        return person.post(table.url("imperial_attempt", who), {"what": "athletics", **more})

    def unsay():
        for message in ChatMessage.objects.filter(author=bia.seat_id).order_by("at")[:1]:
            bia.post(table.url("delete_message", message))

    return [
        *[lambda: roll(bia, hers)] * 3,
        *[lambda: bia.post(say, {"text": random.choice(["Hello", "2d6"])})] * 2,
        *[lambda: bia.post(table.url("hurt", hers), {"amount": random.choice([1, 2, 40])})] * 2,
        lambda: referee.post(table.url("heal", hers), {"amount": 40}),
        lambda: roll(referee, hers, secret="on"),
        lambda: roll(referee, anas),
        lambda: table.ana.post(say, {"text": "Wait"}),
        lambda: referee.post(say, {"text": f"[[page:{secret}|Tom]] lies"}),
        unsay,
    ]


@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_patched_pages_are_the_pages_that_would_be_fetched(db, monkeypatch, system):
    table = Table().prepare() if system == "fenaria" else imperial_table()
    random, nudges, fitted = Random(3), [], 0
    monkeypatch.setattr("campaigns.table.selectors.LOG_LINES", 8)
    monkeypatch.setattr("campaigns.table.talk.panels.LOG_LINES", 8)
    monkeypatch.setattr(actions, "send", nudges.append)
    moves, renderings = moves_at(table, random), Renderings(table.id, ENGLISH)
    readers = (table.ana, table.spectator)
    pages = [OpenTable(table, each) for each in readers]
    renderings.patch(0, table.campaign.changes)
    for turn, move in enumerate(random.sample(moves * 2, 2 * len(moves))):
        if turn == 15:
            table.bia.post(table.url("say"), {"text": "Psst", "to": table.ana.seat_id})
            pages = [OpenTable(table, each) for each in readers]
        since = table.campaign.changes
        nudges.clear()
        move()
        patch = renderings.patch(since, table.campaign.changes)
        fetched = [OpenTable(table, each) for each in readers]
        assert "Psst" not in patch
        for page, fresh in zip(pages, fetched, strict=True):
            topics = nudges[-1].topics if nudges else None
            if patch and topics is not None and not page.follows & {*topics} and page.take(patch):
                assert page.markup == fresh.markup
                fitted += 1
        pages = fetched
    assert fitted >= 15


def test_there_is_no_patch_but_between_two_renderings_of_known_counts(prepared):
    renderings, start = Renderings(prepared.id, ENGLISH), prepared.campaign.changes

    def after_a_wound(since, until):
        hurt(prepared.bia.member, prepared.ilse.id, 1)
        return renderings.patch(start + since, start + until)

    assert not after_a_wound(0, 1)
    assert "Damage now 2" in after_a_wound(1, 2)
    assert not after_a_wound(1, 3)
    hurt(prepared.bia.member, prepared.ilse.id, 1)
    assert not after_a_wound(3, 4)  # the campaign has moved on


def test_a_patch_is_in_its_streams_language(prepared):
    renderings, start = Renderings(prepared.id, "pt-br UTC"), prepared.campaign.changes
    renderings.patch(0, start)
    hurt(prepared.bia.member, prepared.ilse.id, 1)
    assert "de dano" in renderings.patch(start, start + 1)
