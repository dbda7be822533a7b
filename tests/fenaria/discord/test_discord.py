import json
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.metadata import version

import httpx
import pytest
from django.utils import timezone

from campaigns.journal.actions import Who, action
from campaigns.journal.audiences import REFEREES, only
from campaigns.journal.events import EventKind
from campaigns.journal.models import Action, Event
from campaigns.sessions.ledger.services import adjust_xp
from campaigns.table.talk.services import send_message
from fenaria.discord.delivery import endpoint
from fenaria.discord.models import Webhook
from fenaria.discord.posts import length
from fenaria.discord.services import connect
from rules import dice
from tests.fenaria.discord.mock import ADDRESS, MockDiscord
from tests.proof.site import PATIENCE, Site

POSTED_TO = "https://discord.com/api/v10/webhooks/123/s3cret-Token_1?wait=true"


KINDS = {
    topic: EventKind(f"{topic}.test_for_discord", "{text}") for topic in ("roll", "xp", "gear")
}


@action(Who.REFEREE)
def happen(act, text, topic="roll", **options):
    act.log_event(KINDS[topic](text=text), **options)


def time_passes():
    Webhook.objects.update(due=timezone.now())


@pytest.fixture
def discord(table):
    happen(table.referee.member, "Before it was connected")
    page = table.referee.get(table.url("discord")).press("Connect", address=f" {ADDRESS} ")
    assert "Connected" in page
    return MockDiscord()


def test_only_public_rolls_and_xp_are_posted_and_each_only_once(table, discord):
    referee = table.referee.member
    happen(referee, "Brisa swims", detail="52 + 3", referee_detail="Defense 45")
    happen(referee, "A secret roll", audience=REFEREES)
    happen(referee, "Only for Ana", audience=only(table.ana.seat_id))
    happen(referee, "Bought a rope", "gear")
    happen(referee, "Ilse gains 7 XP", "xp")
    discord.deliver()
    discord.deliver()
    assert discord.contents == ["**Brisa swims**\n-# 52 + 3\n**Ilse gains 7 XP**\n"]
    assert discord.requests[0].url == POSTED_TO


def test_a_name_mentions_nobody_and_formats_nothing(table, discord):
    happen(table.referee.member, "@everyone <@1> **x**\n# [a](https://b)")
    discord.deliver()
    message = json.loads(discord.requests[0].content)
    assert message["allowed_mentions"] == {"parse": []}
    assert (
        message["content"] == "**\\@everyone \\<\\@1\\> \\*\\*x\\*\\* \\# \\[a\\](https\\://b)**\n"
    )


def test_long_news_is_split_within_discords_limit(table, discord):
    for text in ("*" * 3000, "🎲" * 3000, "last"):
        happen(table.referee.member, text, detail=text)
    for _ in range(4):
        discord.deliver()
    assert all(length(content) <= 2000 for content in discord.contents)
    assert discord.contents[-1].endswith("-# last\n")


@pytest.mark.parametrize(
    "answer",
    [
        httpx.Response(429, headers={"Retry-After": "120"}),
        httpx.Response(429, headers={"Retry-After": "120000"}, json={"retry_after": 120.0}),
        httpx.Response(
            200, headers={"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "120.5"}
        ),
    ],
)
def test_it_waits_as_long_as_discord_asks_and_loses_nothing(table, discord, answer):
    happen(table.referee.member, "First")
    discord.deliver(answer)
    happen(table.referee.member, "Second")
    discord.deliver()
    assert len(discord.requests) == 1
    assert 100 < (Webhook.objects.get().due - timezone.now()).total_seconds() < 121
    time_passes()
    discord.deliver()
    assert ("First" in discord.contents[1]) == (answer.status_code == 429)


@pytest.mark.parametrize("status", [401, 404])
def test_a_deleted_webhook_is_never_tried_again_and_only_the_referee_is_told(
    table, discord, status
):
    happen(table.referee.member, "A roll")
    discord.deliver(httpx.Response(status))
    discord.deliver()
    assert len(discord.requests) == 1
    assert "no longer knows this webhook" in table.referee.get(table.url("party"))
    assert "webhook" not in table.ana.get(table.url("party"))


@pytest.mark.parametrize(
    "answer",
    [
        httpx.ConnectError("down"),
        httpx.Response(502),
        httpx.Response(403, text="<h1>Blocked by a firewall</h1>"),
        httpx.Response(307, headers={"Location": "/x"}),
    ],
)
def test_an_outage_or_a_redirect_is_shown_and_retried_later(table, discord, answer, caplog):
    happen(table.referee.member, "A roll")
    discord.deliver(answer)
    assert "cannot be reached" in table.referee.get(table.url("discord"))
    time_passes()
    discord.deliver()
    assert [str(request.url) for request in discord.requests] == [POSTED_TO] * 2
    assert "Connected" in table.referee.get(table.url("discord"))
    assert "s3cret" not in caplog.text


@pytest.mark.parametrize(
    "address",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.test/api/webhooks/1/a",
        "https://discord.com@example.test/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/../../users",
    ],
)
def test_only_discords_own_webhook_addresses_are_accepted(table, address):
    page = table.referee.get(table.url("discord")).press("Connect", address=address)
    assert "not a Discord webhook" in page
    assert not Webhook.objects.exists()


@pytest.mark.parametrize("given", ["", "v6/", "v10/"])
def test_any_address_is_posted_to_at_the_current_version(given):
    address = f"https://discord.com/api/{given}webhooks/1/a?thread_id=2"
    assert endpoint(address) == "https://discord.com/api/v10/webhooks/1/a?thread_id=2&wait=true"


def test_a_forum_channels_refusal_is_explained(table, discord):
    happen(table.referee.member, "A roll")
    discord.deliver(httpx.Response(400, json={"code": 220001}))
    for page in ("party", "discord"):
        assert "That is a forum channel" in table.referee.get(table.url(page))


def test_a_message_that_discord_refuses_holds_up_no_later_one(table, discord):
    happen(table.referee.member, "First")
    discord.deliver(httpx.Response(400, json={"code": 200000}))
    happen(table.referee.member, "Second")
    discord.deliver()
    assert discord.contents == ["**First**\n", "**Second**\n"]


def test_a_wait_set_under_a_fast_clock_is_not_served(table, discord):
    Webhook.objects.update(due=timezone.now() + timedelta(hours=3))
    happen(table.referee.member, "A roll")
    discord.deliver()
    assert discord.contents == ["**A roll**\n"]


def test_the_server_posts_in_the_background_and_names_itself(transactional_db, table, tmp_path):
    heard = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            heard.append((self.path, self.headers["User-Agent"], message["content"]))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        address = f"http://127.0.0.1:{mock.server_port}/api/webhooks/1/a"
        connect(table.prepare().referee.member, address, "en")
        adjust_xp(table.referee.member, table.brisa.id, 2)
        mock.timeout = PATIENCE
        with Site.of_the_suite(tmp_path / "data", no_proxy="*").start():
            mock.handle_request()
    agent = f"DiscordBot (http://localhost, {version('fenaria')})"
    assert heard[0][:2] == ("/api/v10/webhooks/1/a?wait=true", agent)
    assert "Brisa" in heard[0][2]


def test_the_address_is_in_no_page_and_not_in_the_journal(table, discord):
    page = table.referee.get(table.url("discord"))
    assert "s3cret" not in page.html + str([*Action.objects.values(), *Event.objects.values()])
    page.press("Disconnect")
    assert not Webhook.objects.exists()


def test_talk_is_posted_only_once_it_is_turned_on_and_whispers_never(table, discord, monkeypatch):
    def talk(word):
        send_message(table.ana.member, f"{word} @everyone")
        send_message(table.ana.member, word, "2d6 + 1")
        send_message(table.ana.member, "whispered", "d6", to=[table.referee.seat_id])
        send_message(table.ana.member, "secretly", "d6", secret=True)
        discord.deliver()
        discord.deliver()

    monkeypatch.setattr(dice, "throw", lambda count, sides: (3,) * count)
    talk("before")
    send_message(table.ana.member, "just before")
    table.referee.get(table.url("discord")).press("Post public talk too")
    talk("after")
    assert discord.contents == [
        "**Ana rolls 2d6 + 1\\: 7**\n-# 3, 3\n",
        "**Ana**: after \\@everyone\n**Ana rolls 2d6 + 1\\: 7**\n-# 3, 3 · after\n",
    ]
