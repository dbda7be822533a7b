import pytest

from rules.imperial.values import ATTRIBUTES
from tests.imperial_cast import attributes

pytestmark = pytest.mark.django_db

THREES = dict.fromkeys(ATTRIBUTES, 3)


def sheet(client, **body):
    body = {"race": "fae", "attributes": THREES} | body
    return client.post("/api/v1/imperial/sheet", body, content_type="application/json")


def test_an_illegal_build_is_answered_with_its_problems(client):
    answer = sheet(client, skills={"athletics": 4, "perception": 2}).json()
    assert answer["pools"] == {"divine": 14, "arcane": 6, "spirit": 24}
    assert answer["attributes"] == attributes(1, 3, 2, 3, 4, 4, 4, 3, 3)
    assert (answer["dice"]["athletics"], answer["dice"]["perception"]) == ("3d8", "4d4")
    assert [each["code"] for each in answer["problems"]] == ["points:social"]


def test_a_legal_build_may_use_the_starter_pack(client):
    bought = attributes(3, 1, 3, 4, 3, 4, 3, 3, 3)
    answer = sheet(client, attributes=bought, primary="physician", blessings=["deep-well"]).json()
    assert (answer["problems"], answer["skills"]["heal"], answer["pools"]["arcane"]) == ([], 2, 11)


@pytest.mark.parametrize(
    "body",
    [
        {"race": "elf"},
        {"race": "soldier"},
        {"skills": {"strength": 1}},
        {"skills": {"melee": -1}},
        {"attributes": {"strength": 3}},
    ],
)
def test_an_unknown_key_or_a_malformed_build_is_refused(client, body):
    assert sheet(client, **body).status_code == 422


def test_the_odds_are_exact_fractions(client):
    address = "/api/v1/imperial/odds?rank=4&difficulty=4&successes=2&attribute="
    assert client.get(address + "3").json() == {
        "success": "175/256",
        "failure": "17/128",
        "critical": "93/512",
        "compound": "1/512",
    }
    assert client.get(address + "999999999").status_code == 422
