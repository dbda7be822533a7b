import pytest
from django.urls import reverse


def odds(client, expression):
    return client.get(reverse("api:dice_odds"), {"expression": expression})


def test_anyone_can_ask_for_the_exact_odds_of_some_dice(client):
    chances = ["1/16", "1/8", "3/16", "1/4", "3/16", "1/8", "1/16"]
    assert odds(client, "2d4+1").json() == {
        "min": 3,
        "max": 9,
        "mean": "6",
        "odds": {str(result): chance for result, chance in enumerate(chances, 3)},
    }
    assert odds(client, "max(d20, d20)").json()["mean"] == "553/40"
    assert odds(client, "−3").json() == {"min": -3, "max": -3, "mean": "-3", "odds": {"-3": "1"}}


@pytest.mark.parametrize(
    ("expression", "why"),
    [
        ("", "Enter an amount"),
        ("2d6 + Ego", "At character 7, “Ego”"),
        ("2d4 1", "must come before"),
        ("101d6", "1 to 100 dice"),
        ("100d1000", "more than 250000 steps"),
    ],
)
def test_what_cannot_be_read_or_is_too_much_work_is_refused(client, expression, why):
    answer = odds(client, expression)
    assert (answer.status_code, why in answer.json()["detail"]) == (422, True)
