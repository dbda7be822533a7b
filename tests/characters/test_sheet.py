"""What the sheet says, on the screen and on paper."""

from collections import Counter
from datetime import date

import pytest
from django.urls import reverse

from campaigns.library.services.entries import save_entry
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.services import end_session
from characters.models import Character
from characters.profile.selectors import link_to
from characters.profile.services import gifts, sharing, status
from rules.actions import Action
from rules.costs import Spend
from rules.effects import Modify
from rules.fenaria import entries
from rules.outcomes import Damage
from rules.vitals import Timer
from tests.imperial_cast import imperial_table
from tests.screens import Demo

BOLT = Action(costs=[Spend(resource="mana", amount=4)], outcomes=[Damage(amount=7)])
STEADY = [Modify(value="defense", amount=2)]


@pytest.fixture
def invented(prepared):
    prepared.write(
        entries.CustomValue(key="sanity", name="Sanity", formula="{ego} * 5 + {luck}"),
        entries.Resource(key="mana", name="Mana", maximum="{ego} * 3"),
        entries.Spell(key="bolt", name="Bolt", actions=[BOLT]),
        entries.Extension(key="steady", name="Steady", everyone=True, effects=STEADY),
        entries.Extension(key="doom", name="Doomed", everyone=True, hidden=True, effects=STEADY),
        entries.CustomValue(key="taint", name="Taint", formula=3, hidden=True),
        entries.Companion(key="hawk", name="Hawk"),
        entries.Condition(key="dizzy", name="Dizzy"),
    )
    return prepared


@pytest.mark.parametrize("system", ["fenaria", "imperial"])
def test_every_value_of_the_demos_sheets_is_in_the_page_once(db, system):
    demo = Demo(system, "en")
    for character in demo.campaign.characters.filter(status="active"):
        for reader in (demo.player, demo.referee):
            page = reader.get(character.get_absolute_url())
            shown = Counter(each["data-value"] for each in page.select("[data-value]"))
            assert {key: shown[key] for key in character.sheet.values if shown[key] != 1} == {}
            assert all(page.value(k) == v.total for k, v in character.sheet.values.items())


def test_a_level_that_is_ready_is_not_yet_the_caption(prepared):
    prepared.award({prepared.brisa: 9})
    prepared.award({prepared.brisa: 3}, date(2026, 3, 19))
    page = prepared.ana.get(prepared.url("sheet", prepared.brisa))
    assert (page.part(".caption"), "Level 2 is ready" in page) == ("Otter · Level 1 · 12 XP", True)
    page = page.follow("Level up").press("Confirm level 2")
    assert page.part(".caption") == "Otter · Level 2 · 12 XP"


def test_the_books_terms_each_open_a_sentence(prepared):
    imperial = imperial_table()
    for page, expected in (
        (prepared.ana.get(prepared.url("sheet", prepared.brisa)), {"Vitality", "Extensions"}),
        (prepared.ana.post(prepared.url("new_character")), {"Ego", "Damage Cycle", "Species"}),
        (imperial.bia.get(imperial.url("sheet", imperial.wren)), {"Fortitude", "Arcane"}),
        (imperial.bia.post(imperial.url("new_character")), {"Banes", "Larceny", "Skills"}),
    ):
        assert expected <= {each.text for each in page.select(".term") if each["data-sentence"]}


def test_invented_values_show_their_sums_and_hidden_ones_only_to_the_referee(invented):
    address = invented.url("sheet", invented.ilse)
    page = invented.bia.get(address)
    assert (page.value("sanity"), page.value("mana"), page.value("defense")) == (32, 18, 14)
    assert "Sanity Ego × 5 + Luck" in page.part("#numbers")
    assert "Steady Held by everyone · Defense +2" in page.part("#everyone")
    for secret in ("Doomed", "Taint"):
        assert (secret in page.html, secret in invented.referee.get(address)) == (False, True)


def test_print_shared_and_past_sheets_have_the_new_parts_and_no_secret(invented):
    table, ilse = invented, invented.ilse
    gifts.give_entry(table.referee.member, ilse.id, "bolt")
    hawk = {"id": "h", "entry": "hawk", "name": "Pia", "vitals": {"damage": 3}}
    state = table.sheet(ilse).state.replace(
        spent={"mana": 4}, conditions=["dizzy"], timers={"dizzy": Timer(turns=2)}, companions=[hawk]
    )
    Character.objects.filter(id=ilse.id).update(state=state.to_json())
    sharing.share(table.bia.member, ilse.id)
    end_session(table.referee.member, SessionDetails(date(2026, 3, 12)), {ilse.id: 1})
    for address in (
        table.url("print_sheet", ilse),
        reverse("shared_sheet", args=[link_to(ilse).token]),
        table.url("past_sheet", ilse, table.campaign.sessions.get()),
    ):
        page = table.referee.get(address)
        said = ("Sanity Ego × 5 + Luck", "14 / 18", "Bolt given by the referee", "4 Mana")
        said += ("Dizzy 2 turns left", "Pia Hawk · Damage 3", "Steady")
        assert [text for text in said if text not in page] == []
        assert [text for text in ("Doomed", "Taint") if text in page.html] == []


def test_a_sheet_outside_any_campaign_waits_for_no_referee(visitor):
    builder = visitor.get("/").press("Build a character").press("Vera")
    builder = builder.press("Recalculate", pick="philosophy")
    assert "It counts once you confirm: prior study" in builder.part("#offer-philosophy")
    sheet = builder.press("Finish the build")
    for page in (sheet, sheet.follow("Print")):
        assert ("not confirmed yet" in page, "waiting for" in page) == (True, False)
    assert "not confirmed" not in sheet.press("Confirm Philosophy")


def test_the_dead_sheet_offers_one_replacement_and_no_second(prepared):
    status.mark_dead(prepared.ana.member, prepared.brisa.id)
    address = prepared.url("sheet", prepared.brisa)
    assert "replacement" not in prepared.referee.get(address)
    page = prepared.ana.get(address)
    assert len(page.select("#replacement")) == 1
    page.press("Build a replacement").press("Bruno").press("Finish the build")
    assert "replacement" not in prepared.ana.get(address)


def test_an_entrys_line_follows_an_edit_and_the_readers_language(prepared):
    address = prepared.url("sheet", prepared.brisa)
    assert "Swimming" in prepared.ana.get(address).part("#extensions")
    prepared.bia.client.cookies["django_language"] = "pt-br"
    assert "Natação" in prepared.bia.get(address).part("#extensions")
    save_entry(prepared.referee.member, prepared.library["duelist"].replace(name="Fencer"))
    assert "Fencer" in prepared.ana.get(address).part("#extensions")
