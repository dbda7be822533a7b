"""Secrets that no search of the pages would find: numbers, and what is posted to Discord."""

import re

import pytest
from django.core import mail
from django.urls import reverse

from campaigns.core.versions import version_of
from campaigns.library.services.entries import save_entry
from campaigns.sessions.planning.services.plan import add_line
from campaigns.sessions.recap_drafts import draft_recap
from campaigns.table.services.bestiary import save_beast, send_beast
from campaigns.table.services.fights import show_npc
from campaigns.table.services.npcs import change_npc, reveal_numbers
from campaigns.table.talk.services import draw_from_table, send_message
from campaigns.world.mentions.reading import plain
from characters.profile import notebooks
from characters.profile.services import notes
from fenaria.calendars.reminders import send_what_is_due
from fenaria.calendars.services import ask_for_mail
from fenaria.discord.models import Webhook
from fenaria.games.fenaria.rolls.services import roll_test
from fenaria.games.fenaria.scene import Scene
from fenaria.games.imperial.services import checks, fights
from rules.fenaria.attempts import Terms
from tests import crawl
from tests.fenaria.discord.mock import MockDiscord
from tests.proof.calls import FULL, Call
from tests.proof.planted import Planted
from tests.proof.plants import pictures, world
from tests.proof.searching import body_text

pytestmark = pytest.mark.usefixtures("unhurried")

PAGES = ("party", "table", "table_log", "history", "library", "world", "pictures", "sessions")
PAGES += ("ledger", "stash", "queue", "live", "alerts", "export_campaign", "export_notes")
API = ("api:campaign", "api:ledger", "api:pages", "api:pictures", "api:talk", "api:tables")
API += ("api:agenda",)
OF_A_PAGE = ("page", "edit_page", "page_revisions", "api:page", "api:page_revisions")


def addresses_open_to(person, table):
    addresses = [table.url(route) for route in (*PAGES, *API)] + [reverse("inbox"), reverse("home")]
    if FULL:
        addresses += [address for _, address, _ in crawl.pages(person, table.url("party"))]
    addresses += [f"{table.url('search')}?q={words}" for words in ("zq", "wraith", "rewritten")]
    addresses += [table.url(route, table.hero) for route in ("sheet", "api:sheet")]
    addresses += [
        reverse("tv", args=table.ids["tv_key"]),
        table.url("tv_stream", *table.ids["tv_key"]),
    ]
    addresses += [table.url(route, table.world_pages[0]) for route in OF_A_PAGE]
    addresses += [
        table.url(each, table.ids["picture_id"][0]) for each in ("picture", "api:picture")
    ]
    addresses += [table.url("mention_choices") + "?q=d", table.url("world") + "?show=secrets"]
    return list(dict.fromkeys(addresses))


def fetched(person, addresses):
    """Each page, export and stream, without what differs from one fetch to the next."""
    passing = r'name="(csrfmiddlewaretoken|once)" value="[^"]*"|"exported": ?"[^"]*"|"[0-9a-f]{16}"'
    texts = {address: body_text(Call.to(person, address).send()[-1]) for address in addresses}
    return {address: re.sub(passing, "", text) for address, text in texts.items()}


def scheme_in_fenaria(table):
    referee = table.referee.member
    numbers = {"attack": 7, "defense": 99, "damage_cycle": 300, "vitality": 50, "body": 9}
    for who in table.ids["npc_id"]:
        npc = Scene(referee).foes[who].npc
        change_npc(referee, who, npc.replace(**numbers), version_of(npc.to_json()))
    wraith = save_beast(referee, table.ogre.replace(name="Wraith", movement=2))
    send_beast(referee, wraith, 3, hidden=True)
    roll_test(referee, [table.hero.id], Terms(value="luck"), secret=True)
    return lambda: reveal_numbers(referee, who)


def scheme_imperially(table):
    referee = table.referee.member
    fights.count_for_npc(referee, table.ids["place_id"][-1], "Wounds", 5)
    fights.add_npcs(referee, "Wraith", 3, hidden=True)
    checks.make_check(referee, table.hero.id, "brawl", checks.Terms(secret=True))
    return lambda: show_npc(referee, table.ids["place_id"][-2])


@pytest.mark.parametrize(
    ("system", "scheme"), [("fenaria", scheme_in_fenaria), ("imperial", scheme_imperially)]
)
def test_what_a_referee_does_in_secret_moves_no_count_odds_stream_or_post(system, scheme):
    """Numbers cannot be searched for, so these are changed, and a player's pages must not be."""
    table = Planted(system)
    referee, addresses = table.referee.member, addresses_open_to(table.ana, table)
    table.ana.get(table.url("world"), {"show": "secrets"})  # which ends her alert of a new one
    table.ana.get(table.url("table_log"))  # and that of a whisper
    before = fetched(table.ana, addresses)

    reveal = scheme(table)
    world.scheme(table)
    pictures.scheme(table)
    for kind in table.campaign.system.kinds.values():
        table.hidden(kind, f"later {kind.kind}")
    save_entry(referee, table.library["zqmentioned-keyqz"].replace(name="Renamed"))
    add_line(referee, "Another twist")
    add_line(referee, "They suspect nothing", "note")
    written = notebooks.REFEREE.version(table.reload(table.hero))
    notes.write_notes(referee, table.hero.id, notebooks.REFEREE, "Rewritten", written)
    draw_from_table(referee, "zqtable-keyqz")
    send_message(referee, "psst", "d20", to=[table.bia.seat_id])
    after = fetched(table.ana, addresses)
    assert [address for address in addresses if after[address] != before[address]] == []

    routes = ("table", "table_log", "party", "history", "live", "api:campaign", "export_campaign")
    referees = [table.url(route) for route in routes] + [table.url("search") + "?q=psst"]
    unwhispered = fetched(table.referee, referees)
    send_message(table.ana.member, "psst", to=[table.bia.seat_id])
    assert fetched(table.referee, referees) == unwhispered

    Webhook.objects.update(posts_talk=True, talk_posted=table.campaign.created)
    ask_for_mail(table.ana.user, "UTC")
    send_what_is_due()
    draft = plain(draft_recap(table.campaign, None), referee)
    feed = table.visitor.get(reverse("calendar_feed", args=table.ids["feed_key"])).html
    (letter,) = mail.outbox
    assert ("A fight" in draft, "Ford" in feed, "Ford" in letter.body) == (True, True, True)
    told = "".join((draft, feed.replace("\r\n ", ""), letter.subject, letter.body)).lower()
    assert [secret for secret in table.secrets if secret in told] == []

    discord = MockDiscord()
    for _ in range(5):
        discord.deliver()
    posted = "".join(discord.contents).replace("\\", "").lower()
    assert table.hero.name.lower() in posted
    assert [secret for secret in table.secrets if secret in posted] == []
    assert discord.requests[0].url.path.endswith(table.webhook.partition("/api")[2])

    reveal()
    assert fetched(table.ana, [table.url("table")]).items() - before.items()
