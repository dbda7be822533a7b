import json
from datetime import timedelta

import httpx
import pytest
from django.utils import timezone

from campaigns.journal.actions import action
from campaigns.journal.models import Action, Event
from fenaria.discord.delivery import post_what_is_due
from fenaria.discord.models import Webhook
from fenaria.discord.posts import length

ADDRESS = "https://discord.com/api/webhooks/123/s3cret-Token_1"
POSTED_TO = "https://discord.com/api/v10/webhooks/123/s3cret-Token_1?wait=true"


class MockDiscord:
    """Stands in for the network: nothing leaves the process."""

    def __init__(self):
        self.requests, self.answers = [], []

    def deliver(self, *answers):
        self.answers = list(answers)
        post_what_is_due(httpx.MockTransport(self.answer))

    def answer(self, request):
        self.requests.append(request)
        answer = self.answers.pop(0) if self.answers else httpx.Response(200)
        if isinstance(answer, Exception):
            raise answer
        return answer

    @property
    def contents(self):
        return [json.loads(request.content)["content"] for request in self.requests]


@action()
def happen(act, text, topic="roll", **options):
    act.log_event(topic, text, **options)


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
    happen(referee, "A secret roll", secret=True)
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
    assert Webhook.objects.get().due > timezone.now() + timedelta(seconds=100)
    time_passes()
    discord.deliver()
    assert ("First" in discord.contents[1]) == (answer.status_code == 429)


def test_a_deleted_webhook_is_never_tried_again_and_only_the_referee_is_told(table, discord):
    happen(table.referee.member, "A roll")
    discord.deliver(httpx.Response(404))
    discord.deliver()
    assert len(discord.requests) == 1
    assert "no longer knows this webhook" in table.referee.get(table.url("party"))
    assert "webhook" not in table.ana.get(table.url("party"))


@pytest.mark.parametrize(
    "answer",
    [
        httpx.ConnectError("down"),
        httpx.Response(502),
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


def test_the_address_is_in_no_page_and_not_in_the_journal(table, discord):
    page = table.referee.get(table.url("discord"))
    assert "s3cret" not in page.html + str([*Action.objects.values(), *Event.objects.values()])
    page.press("Disconnect")
    assert not Webhook.objects.exists()
