"""Every route is walked as every role. Each module beside this one states who may use its routes.

A module has `ROUTES`, from URL name to the least role allowed, and may have `ids(table)`, which
makes the rows that its addresses name and returns their values by URL argument, and `BODIES`,
the JSON that a call needs before it looks at who is asking. `demo_ids(demo)` does for
`tests.screens` what `ids` does here.
"""

from copy import deepcopy

import pytest
from django.db import transaction
from django.urls import reverse

from campaigns.links import digest
from fenaria.api.models import Token
from tests.cast import Person
from tests.routes import MODULES, routes

ROLES = ("anyone", "signed in", "spectator", "player", "its player", "referee", "owner")


def test_every_route_says_who_may_use_it():
    stated = {name for module in MODULES for name in module.ROUTES}
    assert {name for name, _ in routes()} == stated


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__.split(".")[-1])
def test_each_role_gets_in_or_is_turned_away(prepared, short_forecasts, module):
    table = prepared
    cast = (Person(), Person("Outsider"), table.spectator, table.bia, table.ana)
    people = dict(zip(ROLES, (*cast, table.seat("Rita", "referee"), table.referee), strict=True))
    ids = {"campaign_id": table.id, "character_id": table.brisa.id}
    ids |= module.ids(table) if hasattr(module, "ids") else {}
    arguments = dict(routes())

    wrong = []
    for name, least in module.ROUTES.items():
        address = reverse(name, kwargs={key: ids[key] for key in arguments[name]})
        for role, person in people.items():
            body = getattr(module, "BODIES", {}).get(name)
            answers = {answer(person, method, address, body) for method in ("get", "post")} - {405}
            if ROLES.index(role) >= ROLES.index(least):
                right = answers and not answers & {"sign in", 403, 404, 500}
            else:
                right = answers == {{"anyone": "sign in", "signed in": 404}.get(role, 403)}
            if not right:
                wrong.append((name, role, answers))
    assert wrong == []


def answer(person, method, address, body):
    client, cookies = person.client, deepcopy(person.client.cookies)
    with transaction.atomic():
        options = {"data": body, "content_type": "application/json"} if body else {}
        if person.user and address.startswith("/api/"):
            Token.objects.create(user=person.user, digest=digest("secret"), writes=True)
            options["headers"] = {"Authorization": "Bearer secret", "Idempotency-Key": "key"}
        response = (
            client.post(address, **options)
            if method == "post"
            else client.get(address, headers=options.get("headers"))
        )
        transaction.set_rollback(True)
    client.cookies = cookies
    to_sign_in = response.get("Location", "").startswith(reverse("account_login") + "?")
    return "sign in" if to_sign_in or response.status_code == 401 else response.status_code
