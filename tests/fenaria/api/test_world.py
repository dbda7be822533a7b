import re

import pytest

from campaigns.world.models import Page
from tests.fenaria.api.script import Script
from tests.fenaria.transfer.harbour import FOR_FEW, add_world


@pytest.fixture
def world(prepared):
    return add_world(prepared, prepared.brisa)


def test_a_referee_reads_pages_with_their_secrets_and_rewards(world):
    script = Script(world.referee)
    harbour = script.get(world.url("api:page", world.harbour)).json()
    assert harbour["text"].startswith("Vera met Brisa at a cave, or DRAGONLAIR.")
    assert {each["title"] for each in harbour["mentions"]} == {"Vera", "Brisa", "DRAGONLAIR"}
    assert (harbour["parent"], harbour["pictures"]) == (world.lair.id, [world.coast.id])
    secrets = script.get(world.url("api:page", world.vera)).json()["secrets"]
    assert [each["text"] for each in secrets] == ["SMUGGLER", "She limps"]
    quest = script.get(world.url("api:page", world.quest)).json()["quest"]
    assert [step["text"] for step in quest["steps"]] == ["Ask Vera", "BETRAYAL"]
    items = [{"name": "CROWN", "quantity": 2}]
    assert quest["reward"] == {"xp": 3, "money": "12.50", "items": items, "paid": False}
    coast = script.get(world.url("api:pictures")).json()["pictures"][0]
    assert [(pin["name"], pin["x"]) for pin in coast["pins"]] == [("Vera", 10), ("CAVEMOUTH", 10)]
    assert script.get(coast["address"]).content.startswith(b"RIFF")


def test_a_players_token_reads_only_their_world(world):
    script = Script(world.ana)
    pages = script.get(world.url("api:pages")).json()["pages"]
    assert [page["title"] for page in pages] == ["Vera", "Harbour: east/west?", "Find the bell"]
    addresses = [world.url("api:page", page["id"]) for page in pages]
    addresses += [
        world.url(f"api:{name}") for name in ("pages", "pictures", "ledger", "talk", "tables")
    ]
    text = "".join(script.get(address).text for address in addresses)
    assert re.findall(f"{FOR_FEW}|{world.lair.id}|{world.unseen.id}", text) == []
    assert text.count("Born in Harbour: east/west?, far from something unrevealed.") == 3
    assert script.get(world.url("api:page", world.lair)).status_code == 404
    assert script.get(world.url("api:picture", world.unseen)).status_code == 404


def test_a_page_has_the_revisions_that_its_reader_could_read(world):
    text = f"From [[page:{world.lair.id}]]"
    world.vera.revisions.create(title="Vee", text=text, hidden=False, replaced_by="Rui")

    def texts(person):
        found = Script(person).get(world.url("api:page_revisions", world.vera)).json()
        return [each["text"] for each in found["revisions"]]

    assert texts(world.referee) == ["From DRAGONLAIR", "FIRSTDRAFT"]
    assert texts(world.ana) == ["From something unrevealed"]
    assert Script(world.ana).get(world.url("api:page_revisions", world.lair)).status_code == 404


def test_talk_comes_with_ones_own_whispers_and_tables_with_their_numbers(world):
    referee, ana = Script(world.referee), Script(world.ana)
    theirs, hers = (each.get(world.url("api:talk")).json()["messages"] for each in (referee, ana))
    assert (theirs[0]["text"], hers[0]["text"]) == ("FORREFEREES", "Between us")
    assert (len(theirs), hers[1]["amount"], hers[1]["total"]) == (2, "2d6 + 1", 4)
    weather = next(t for t in ana.get(world.url("api:tables")).json() if t["key"] == "weather")
    assert weather["results"][0] == {"first": 1, "last": 5, "text": "Rain"}


def test_the_next_session_comes_with_its_answers_and_the_plan_to_referees(world):
    script = Script(world.referee)
    (session,) = script.get(world.url("api:agenda")).json()["sessions"]
    assert session["starts"] == "2090-01-08T19:30:00Z"
    assert session["answers"] == [{"name": "Ana", "answer": "yes"}]
    line = {"kind": "page", "text": "AMBUSCADE", "target": world.lair.id, "done": False}
    assert script.get(world.url("api:plan")).json() == [line]


def test_pages_come_a_hundred_at_a_time(table):
    Page.objects.bulk_create(Page(campaign_id=table.id, title=str(n)) for n in range(101))
    script = Script(table.referee)
    both = [script.get(table.url("api:pages") + query).json() for query in ("", "?page=2")]
    assert [(len(each["pages"]), each["next_page"]) for each in both] == [(100, 2), (1, None)]
