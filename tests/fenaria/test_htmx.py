"""What htmx is answered with. `tests/proof/repeating.py` checks every button's round trip."""

import re

import pytest

from campaigns.journal.actions import Who, action
from characters.builder.services import FINISHED
from characters.services.copying import copy_character
from tests.regions import MARK, regions_of

TOKEN = re.compile(r'name="(csrfmiddlewaretoken|once|version)" value="[^"]*"')


def press(page, button, headers=None, **typed):
    address, data = page.form(button)
    sent = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{page.path}#top"}
    return page.person.client.post(address, data | typed, headers=sent | (headers or {}))


def holding(page):
    return {"X-Held": " ".join(digest for digest, _ in regions_of(page.html))}


def test_a_write_is_answered_with_the_open_page(prepared):
    sheet = prepared.ana.get(prepared.url("sheet", prepared.brisa))
    answer = press(sheet, "Hurt", amount=7)
    assert (answer.status_code, answer["HX-Replace-Url"]) == (200, sheet.path)
    assert "Brisa takes 7 damage" in answer.text
    assert "<html" not in answer.text
    assert answer["Cache-Control"] == "no-store"


def test_an_undo_that_takes_away_the_open_page_leads_home(prepared):
    @action(Who.REFEREE)
    def copy(act):
        twin = copy_character(act, prepared.reload(prepared.brisa), None)
        act.log_event(FINISHED(name=twin.title), subject=twin.id)
        return twin.id

    sheet = prepared.referee.get(prepared.url("sheet", copy(prepared.referee.member)))
    answer = press(sheet, "Undo")
    assert (answer.status_code, answer["HX-Replace-Url"]) == (200, prepared.url("party"))
    assert "Redo: Brisa" in answer.text


def test_moving_on_brings_the_other_page_and_names_it(prepared):
    ending = prepared.referee.get(prepared.url("end_session"))
    answer = press(ending, "End the session", everyone=4)
    assert answer["HX-Replace-Url"] == prepared.url("party")
    assert "4 XP" in answer.text


def test_a_redirect_is_a_real_visit(prepared):
    answer = press(prepared.ana.get(prepared.url("party")), "Build a character")
    assert answer["HX-Redirect"].endswith("/build/")


@pytest.mark.parametrize(
    "address",
    ["http://[/", "http://elsewhere.invalid/", "http://testserver//elsewhere.invalid/", "party"],
)
def test_a_page_that_is_not_ours_is_never_returned_to(prepared, address):
    sheet = prepared.ana.get(prepared.url("sheet", prepared.brisa))
    answer = press(sheet, "Hurt", {"HX-Current-URL": address}, amount=7)
    assert answer["HX-Replace-Url"] == prepared.url("table")


def test_being_signed_out_is_said_in_place_and_the_command_waits(prepared):
    sheet = prepared.ana.get(prepared.url("sheet", prepared.brisa))
    prepared.ana.client.logout()
    answer = press(sheet, "Save the story", biography="Long.")
    assert (answer.status_code, "You are signed out" in answer.text) == (403, True)
    assert answer.has_header("Retry-After")


def recalculation(table):
    builder = table.ana.get(table.url("party")).press("Build a character")
    return builder, "Recalculate", {"luck": 2}


def award(table):
    ending = table.referee.get(table.url("end_session"))
    return ending, "Recalculate", {f"xp-{table.brisa.id}": 4}


def wound(table):
    table.referee.get(table.url("table")).press("Hurt", amount=1)
    return table.referee.get(table.url("table")), "Hurt", {"amount": 1}


@pytest.mark.parametrize("job", [recalculation, award, wound])
def test_only_the_regions_that_changed_are_sent_and_the_rest_fit_back_in(prepared, job):
    page, button, typed = job(prepared)
    answer = press(page, button, holding(page), **typed).text
    held = regions_of(page.html)
    sent = [digest for kind, digest in MARK.findall(answer) if kind == "region"]
    assert sent
    assert not dict(held).keys() & sent
    assert len(answer) < len(page.html) * 0.6

    whole = press(page, button, **typed).text
    filled = [html for _, html in regions_of(answer, held)]
    expected = [html for _, html in regions_of(whole)]
    assert TOKEN.sub("", "".join(filled)) == TOKEN.sub("", "".join(expected))


def test_a_visit_is_always_whole(prepared):
    page = prepared.ana.get(prepared.url("party"))
    assert "<!--same" not in prepared.ana.get(page.path, headers=holding(page)).html
