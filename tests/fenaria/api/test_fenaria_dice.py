import pytest

pytestmark = pytest.mark.django_db

ATTACK = {"dice": [2, 5], "attack": 15, "defense": 30, "inverted": False, "grab": False}


def attack(client, **changes):
    return client.post("/api/v1/fenaria/attack", ATTACK | changes, content_type="application/json")


def test_odds_are_exact_fractions(client):
    answer = client.get("/api/v1/fenaria/odds?value=1&difficulty=35&inverted=false")
    assert answer.json() == {"success": "13/36", "tie": "1/18", "failure": "7/12"}
    answer = client.get("/api/v1/fenaria/odds?value=3&difficulty=43&inverted=true")
    assert answer.json() == {"success": "3/4", "tie": "0", "failure": "1/4"}


@pytest.mark.parametrize("query", ["value=1", "value=x&difficulty=3", "value=1&difficulty=-1"])
def test_malformed_odds_are_refused(client, query):
    assert client.get(f"/api/v1/fenaria/odds?{query}").status_code == 422


def test_an_attack_is_read_as_at_the_table(client):
    assert attack(client).json() == {"r": 25, "total": 40, "hit": True, "damage": 10}
    grab = attack(client, inverted=True, grab=True)
    assert grab.json() == {"r": 52, "total": 67, "hit": True, "damage": 7}


@pytest.mark.parametrize("dice", [[0, 5], [7, 1], [2], [2, 5, 6], [True, 2], "25"])
def test_dice_that_are_no_dice_are_refused(client, dice):
    assert attack(client, dice=dice).status_code == 422
