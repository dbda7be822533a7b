"""Sheets and their markup are kept between requests, and no reader can tell."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.urls import reverse

from campaigns.shared_reads import _shelves_of
from characters.sheet_cache import _evaluate
from fenaria import fragments
from fenaria.guards import GUARD_FIELDS
from rules.fenaria import entries
from rules.fenaria.house_rules import HouseRules
from tests import salt_road
from tests.cast import Table
from tests.games import SYSTEMS
from tests.pages import without_tokens
from tests.proof.planted import Planted


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_reader_gets_what_an_empty_cache_would_give(db, system):
    table = Planted(system)
    addresses = [table.url("party"), table.url("builder", table.hero)]
    addresses += [table.url("sheet", each) for each in table.campaign.characters.all()]
    visits = [(who, at) for at in addresses for who in (table.referee, table.ana, table.spectator)]
    for who, at in visits:
        who.get(at)
    kept = [without_tokens(who.get(at)) for who, at in visits]
    for (who, at), page in zip(visits, kept, strict=True):
        fragments._fragments.clear()
        _evaluate.cache_clear()
        assert without_tokens(who.get(at)) == page


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_table_after_each_change_is_what_an_empty_cache_would_give(transactional_db, system):
    """Outside a transaction, since nothing is shared within one."""
    table = Planted(system)
    referee, hero, friend = table.referee, table.hero, table.friend
    fight = table.campaign.fight.id
    changes = [
        ("hurt", friend, {"amount": 2}),
        ("end_fight", None, {"fight": fight}),
        ("hurt", hero, {"amount": 1}),
        ("set_here", friend, {"here": ""}),
        ("jot", None, {"text": "The bell is cracked"}),
        ("rename_seat", None, {"nickname": "Ruy"}),
        ("say", None, {"text": "Roll for it"}),
        ("start_fight", None, {}),
    ]
    readers, address = (referee, table.ana), table.url("table")
    for name, who, values in changes:
        for each in readers:
            each.get(address)
        assert referee.post(table.url(name, *filter(None, [who])), values).status == 200
        kept = [without_tokens(each.get(address)) for each in readers]
        for each, page in zip(readers, kept, strict=True):
            fragments._fragments.clear()
            _shelves_of.cache_clear()
            assert without_tokens(each.get(address)) == page, name


def test_a_kept_form_has_the_tokens_of_the_page_that_it_is_on(prepared):
    address = prepared.url("sheet", prepared.brisa)
    first, second = (set(re.findall(GUARD_FIELDS, prepared.ana.get(address).html)) for _ in "12")
    assert len(first) == len(second) == 1
    assert first != second


def test_twins_share_a_sheet_but_not_its_buttons(prepared):
    twin = prepared.add(prepared.bia, "Twin", salt_road.BRISA)
    assert prepared.sheet(twin) is prepared.sheet(prepared.brisa)
    prepared.ana.get(prepared.url("sheet", prepared.brisa))
    assert prepared.brisa.id not in prepared.bia.get(prepared.url("sheet", twin)).html


def test_a_sheet_follows_its_xp_its_library_and_its_house_rules(prepared):
    before = prepared.sheet(prepared.brisa)
    prepared.award({prepared.brisa: 10})
    assert prepared.sheet(prepared.brisa).level == before.level + 1
    prepared.write(entries.CustomValue(key="grit", name="Grit", formula=3))
    assert prepared.sheet(prepared.brisa)["grit"] == 3
    campaign = prepared.campaign
    campaign.house = HouseRules(starting_points=12).to_json()
    campaign.save()
    assert prepared.sheet(prepared.brisa).house_rules.starting_points == 12


def test_a_value_that_one_thread_is_working_out_is_right_for_another(prepared):
    bearer = prepared.sheet(prepared.brisa).bearer
    right, fresh = bearer["defense"], bearer.with_vitals(bearer.vitals)
    work_out, begun, read = fresh.work_out_value, Event(), Event()

    def slowly(key):
        fresh.work_out_value = work_out
        begun.set()
        read.wait(5)
        return work_out(key)

    fresh.work_out_value = slowly
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(fresh.__getitem__, "defense")
        begun.wait(5)
        meanwhile = fresh["defense"]
        read.set()
    assert meanwhile == slow.result() == right


def test_a_long_typed_value_is_shown_again_but_not_kept(db):
    table, typed = Table("imperial"), "7" * 50_000 + "x"
    draft = table.add(table.ana, "Nia", status="draft")
    key = next(iter(table.sheet(draft).skills))
    page = table.ana.post(table.url("builder", draft), {key: typed, "preview": "1"})
    assert typed in page.html
    assert typed not in repr(list(fragments._fragments[table.library]))


def test_a_mistaken_list_of_temperaments_unticks_nobody_elses(prepared):
    draft = prepared.add(prepared.ana, "Nia", status="draft")
    address, boxes = prepared.url("builder", draft), "input[name=temperaments]"
    two = [each["value"] for each in prepared.ana.get(address).select(boxes)[:2]]
    prepared.ana.post(address, {"temperaments": " ".join(two), "preview": "1"})
    page = prepared.ana.post(address, {"temperaments": two, "preview": "1"})
    assert [each["value"] for each in page.select(f"{boxes}[checked]")] == two


def test_a_referee_who_views_as_a_player_is_called_by_their_new_name(transactional_db):
    table = Table()
    table.referee.post(table.url("view_as_player"), {"seat": table.ana.seat_id})
    table.referee.get(table.url("party"))
    table.referee.post(reverse("account"), {"name": "Ruy Barbo"})
    assert "Ruy Barbo" in table.referee.get(table.url("party")).part("nav.me")
