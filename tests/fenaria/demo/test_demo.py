import json

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from campaigns.models import Campaign
from tests.cast import Person
from tests.games import SYSTEMS

pytestmark = pytest.mark.django_db


def enter(link):
    person = Person()
    page = person.get(link)
    [form] = page.select("form")
    page.press(form.button.get_text(strip=True))
    return person


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_command_prints_links_that_sign_in_and_pages_that_open(system, capsys):
    call_command("demo", "--system", system, "--characters", "7", "--sessions", "5", "--json")
    made = json.loads(capsys.readouterr().out)
    referee, player = enter(made["referee_link"]), enter(made["player_link"])

    pages = made["pages"]
    assert set(pages) == {
        *("party", "sheet", "builder", "award", "ledger", "library", "table"),
        *("world", "search", "calendar"),
    }
    assert "BEGIN:VEVENT" in Person().get(pages["calendar"]).html
    for name, address in pages.items():
        page = (referee if name == "award" else player).get(address)
        assert (page.status, page.path) == (200, address)
    assert len(player.get(pages["party"]).select(".party .calling")) == 7
    assert "End session 6" in referee.get(pages["award"])
    assert "Breaks a rule" not in player.get(pages["sheet"])


def test_the_command_refuses_a_party_of_nobody():
    with pytest.raises(CommandError, match="from 1 to"):
        call_command("demo", "--characters", "0")


def test_each_visitor_gets_one_private_lived_in_campaign():
    first, second = Person(), Person()
    party = first.post(reverse("try_demo"))
    assert all(text in party for text in ("Brisa", "Ilse", "The Ferry"))
    assert first.post(reverse("try_demo")).path == party.path
    assert second.post(reverse("try_demo")).path != party.path
    assert second.get(party.path).status == 404
    assert Campaign.objects.count() == 2
