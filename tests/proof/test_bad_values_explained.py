"""The API states each of its limits, and every failure explains itself."""

import pytest
from django.db import DatabaseError, connection
from django.urls import reverse

from fenaria.api.root import api
from fenaria.hosting import limits

BOUNDS = {
    "string": [{"maxLength"}, {"enum"}, {"const"}, {"format"}],
    "integer": [{"minimum", "maximum"}, {"enum"}, {"const"}],
    "number": [{"minimum", "maximum"}],
    "array": [{"maxItems"}],
    "object": [{"maxProperties"}, {"properties"}],
}


def unbounded(schema, named, way="", within=()):
    """The way to each text, number and list in a JSON schema that states no limit."""
    if name := schema.get("$ref", "").rpartition("/")[2]:
        if name not in within:
            yield from unbounded(named[name], named, name, (*within, name))
        return
    if not any(bounds <= schema.keys() for bounds in BOUNDS.get(schema.get("type"), [set()])):
        yield f"{way} ({schema['type']})"
    for name, field in schema.get("properties", {}).items():
        yield from unbounded(field, named, f"{way}.{name}", within)
    inner = [
        each for key in ("anyOf", "oneOf", "allOf", "prefixItems") for each in schema.get(key, ())
    ]
    for each in (*inner, schema.get("items"), schema.get("additionalProperties")):
        if isinstance(each, dict):
            yield from unbounded(each, named, way, within)


def test_all_that_the_api_reads_has_a_limit():
    document, found = api.get_openapi_schema(), set()
    for path, calls in document["paths"].items():
        for call in calls.values():
            body = call.get("requestBody", {}).get("content", {}).values()
            for part in (*body, *(each for each in call["parameters"] if each["in"] != "path")):
                found |= set(unbounded(part["schema"], document["components"]["schemas"], path))
    assert sorted(found) == []


@pytest.mark.parametrize("htmx", [False, True], ids=["page", "htmx"])
def test_each_failure_says_what_happened_and_what_to_do(prepared, monkeypatch, htmx):
    table, ana = prepared, prepared.ana
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/"} if htmx else {}
    ana.client.raise_request_exception = False

    def said(status, address, form=None):
        page = (
            ana.get(address, headers=headers)
            if form is None
            else ana.post(address, form, headers=headers)
        )
        assert page.status == status
        assert page.soup.select_one(f'#page a[href="{reverse("home")}"]')
        return page.text if status == 409 else page.part("[data-reason]")

    assert said(403, table.url("end_session")) == "Only a referee can do that."
    assert "The link may be old" in said(404, table.url("sheet", "nobody"))
    assert "The link may be old" in said(404, "/nowhere/")

    notes = table.url("private_notes", table.brisa)
    conflict = said(409, notes, {"version": "stale", "text": "What I typed"})
    assert "What I typed" in conflict

    monkeypatch.setitem(limits.RATES, "roll", limits.ROLLS._replace(most=1))
    ana.post(table.url("roll", table.brisa), {"value": "luck"})
    assert "Try again in a minute" in said(429, table.url("roll", table.brisa), {"value": "luck"})

    def fail(*statement):
        raise DatabaseError("The password is swordfish")

    with connection.execute_wrapper(fail):  # the error page must need no database
        assert said(500, table.url("party")) == "Nothing was half saved. Try again in a moment."


def test_a_request_cannot_choose_an_encoding_that_spells_half_a_character(table):
    in_utf_7 = {"Content-Type": "text/plain; charset=utf-7"}
    page = table.ana.get(table.url("library"), {"q": "+2AA-"}, headers=in_utf_7)
    assert page.status == 200
