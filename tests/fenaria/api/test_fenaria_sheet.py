import pytest

CAT = {
    "xp": 0,
    "species": "cat",
    "attributes": {"fight": 1, "body": 3, "ego": 5, "luck": 1},
    "extensions": [{"key": "sensory-skill", "subject": "Sight"}],
}

pytestmark = pytest.mark.django_db


def ask(client, body):
    return client.post("/api/v1/fenaria/sheet", body, content_type="application/json")


def test_the_calculator_works_out_a_cat(client):
    assert ask(client, CAT).json() == {
        "level": 1,
        "points_left": 0,
        "problems": [],
        "values": {
            **{"fight": 1, "body": 1, "ego": 6, "luck": 2, "attack": 5, "defense": 10},
            **{"damage_cycle": 10, "lifting_capacity": 20, "movement": 4},
            **{"extension_limit": 1, "vitality": 7, "attacks_per_turn": 1},
        },
    }


def test_an_illegal_build_is_answered_with_its_problems(client):
    answer = ask(client, CAT | {"extensions": [{"key": "medicine"}]})
    assert answer.status_code == 200
    assert answer.json()["problems"][0]["message"] == "Medicine: Needs Ego 8; you have 6"


def test_unspent_points_and_story_conditions_are_no_problem(client):
    answer = ask(client, CAT | {"xp": 25, "extensions": [{"key": "philosophy"}]}).json()
    assert (answer["level"], answer["points_left"], answer["problems"]) == (3, 8, [])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (CAT | {"species": "dragon"}, "Unknown species “dragon”"),
        (CAT | {"species": "climb"}, "Unknown species"),
        (CAT | {"extensions": [{"key": "knife"}]}, "Unknown extension “knife”"),
        (CAT | {"attributes": {"fight": 1}}, "attributes.body: Field required"),
        (CAT | {"xp": -1}, "xp"),
        (CAT | {"xp": 10**30}, "xp"),
        (CAT | {"extension": []}, "extension: Extra"),
        ("{not json", "Cannot parse"),
        ("[]", "valid"),
    ],
)
def test_a_malformed_request_names_its_cause(client, body, cause):
    answer = ask(client, body)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


def test_the_reference_page_lists_every_call(visitor):
    page = visitor.get("/api/v1/docs")
    paths = visitor.get("/api/v1/openapi.json").response.json()["paths"]
    assert "/api/v1/fenaria/sheet" in paths
    assert all(path in page for path in paths)


def test_an_unknown_address_is_answered_in_json(client):
    answer = client.get("/api/v1/nonsense")
    assert (answer.status_code, list(answer.json())) == (404, ["detail"])
