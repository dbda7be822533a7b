"""The TV view: its link, and that it shows what every player may see and nothing more."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.journal.models import Action
from campaigns.journal.services import undo
from campaigns.people.services.leaving import remove
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.services import end_session
from campaigns.table.services.attendance import set_here
from campaigns.table.services.bestiary import save_beast, send_beast
from campaigns.table.services.fights import start_fight
from campaigns.table.services.moves import hurt
from campaigns.table.talk.models import ChatMessage
from campaigns.table.talk.services import send_message
from campaigns.table.tv.models import TvLink
from characters.profile.services import portraits
from fenaria.games.fenaria.rolls.services import call_test, roll_test
from fenaria.games.imperial.services import checks, fights, tallies
from rules.fenaria.attempts import Terms
from tests.campaigns.table.fighting import BANDIT, ids_at
from tests.campaigns.table.tv import tv_address
from tests.cast import Person, Table
from tests.characters.profile.pictures import picture
from tests.imperial_cast import imperial_table
from tests.pages import words


def on_tv(table):
    return Person().get(tv_address(table))


def all_in(page, selector):
    return [words(each) for each in page.select(selector)]


def test_a_referee_makes_a_link_that_needs_no_seat_and_revokes_it(prepared, visitor):
    page = (
        prepared.referee.get(prepared.url("people")).follow("TV view", "main").press("Make a link")
    )
    address = page.select_one("#tv-address")["value"]
    shown = visitor.get(address)
    stream = shown.select_one("#tv")["data-stream"]
    assert all_in(shown, "#tv-party h3") == ["Brisa", "Ilse"]
    assert shown.response["Cache-Control"] == "no-store"
    assert visitor.get(stream).response["Content-Type"] == "text/event-stream"

    again = page.press("Make a new code")
    assert again.select_one("#tv-address")["value"] == address
    again.press("Revoke").press("Make a link")
    ended = visitor.get(address)
    assert (ended.status, ended.part("h1")) == (404, "This TV link has ended")
    assert visitor.get(stream).status == 404


def test_a_code_stands_for_the_link_for_a_few_minutes(prepared, visitor):
    address = tv_address(prepared)
    spaced = prepared.referee.get(prepared.url("tv_link")).part("#tv-code")
    assert visitor.get(reverse("tv_code"), {"code": spaced}).path == address
    assert "wrong, or too old" in visitor.get(reverse("tv_code"), {"code": "no digits"})
    TvLink.objects.update(code_expires=timezone.now() - timedelta(seconds=1))
    assert "wrong, or too old" in visitor.get(reverse("tv_code"), {"code": spaced})


def test_somebody_who_is_removed_cannot_go_on_watching(prepared):
    address = tv_address(prepared)
    remove(prepared.referee.member, prepared.ana.seat_id)
    assert prepared.ana.get(address).status == 404


def test_a_link_opens_only_its_own_campaigns_stream_and_portraits(prepared, visitor):
    thumbnail = portraits.thumbnail_of_upload(picture((8, 8)))
    portraits.set_portrait(prepared.ana.member, prepared.brisa.id, thumbnail)
    source = on_tv(prepared).select_one("#tv-party img")["src"]
    assert visitor.get(source).response["Content-Type"] == "image/webp"

    other = Table()
    tv_address(other)
    key = other.campaign.tv_link.key
    assert visitor.get(prepared.url("tv_stream", key)).status == 404
    assert visitor.get(source.replace(prepared.campaign.tv_link.key, key)).status == 404


def test_it_shows_the_turn_the_order_the_last_roll_and_the_party(prepared):
    referee = prepared.referee.member
    send_beast(referee, save_beast(referee, BANDIT.replace(movement=99)))
    hurt(referee, prepared.ilse.id, 7)
    roll_test(referee, [prepared.brisa.id], Terms(value="body", difficulty=20), dice=(5, 6))
    page = on_tv(prepared)
    assert page.part("#tv-head") == "Salt Road Round 1"
    assert page.part("#tv-stage h2") == page.part("#tv-order [aria-current]") == "Bandit"
    assert all_in(page, "#tv-order li") == ["Bandit", "Brisa", "Ilse"]
    assert (all_in(page, "#tv-roll .die"), page.part(".verdict")) == (["5", "6"], "Success")
    assert all_in(page, "#tv-party li") == ["Brisa Damage 0", "Ilse Damage 7"]

    undo(referee, Action.objects.filter(events__kind="roll.tested").get().id)
    set_here(referee, prepared.ilse.id, here=False)
    page = on_tv(prepared)
    assert (page.part("#tv-roll"), all_in(page, "#tv-party h3")) == ("", ["Brisa"])


def test_it_shows_who_is_called_on_and_a_groups_rolls_together(prepared):
    referee, both = prepared.referee.member, [prepared.brisa.id, prepared.ilse.id]
    roll_test(referee, both, Terms(value="ego", difficulty=1))
    call_test(referee, both[:1], Terms(value="body", difficulty=40))
    page = on_tv(prepared)
    assert all_in(page, ".tv-waits li") == ["Brisa: Body test against 40"]
    assert len(page.select("#tv-roll .together .die")) == 4
    assert " of 2 succeed" in page.part(".tv-said")


def test_it_shows_talk_as_text_and_free_dice_as_the_last_roll(prepared):
    send_message(prepared.ana.member, "for luck", "3d6 + 2")
    send_message(prepared.bia.member, "<b>Run!</b>")
    page = on_tv(prepared)
    faces = [int(each) for each in all_in(page, "#tv-roll .die")]
    assert (len(faces), page.part(".verdict")) == (3, str(sum(faces) + 2))
    assert all_in(page, "#tv-feed li") == ["Bia: <b>Run!</b>"]


def test_it_shows_nothing_of_the_last_evening_whether_or_not_that_was_ended(prepared):
    def shown():
        return len(on_tv(prepared).select("#tv-roll section, #tv-feed li"))

    hurt(prepared.referee.member, prepared.brisa.id, 1)
    send_message(prepared.ana.member, "for luck", "3d6")
    assert shown() == 2
    end_session(
        prepared.referee.member,
        SessionDetails(timezone.localdate(), "", ""),
        {prepared.brisa.id: 1},
    )
    assert shown() == 0

    prepared.campaign.sessions.update(created=timezone.now() - timedelta(days=7))
    Action.objects.update(at=timezone.now() - timedelta(days=1))
    assert shown() == 1
    ChatMessage.objects.update(at=timezone.now() - timedelta(days=1))
    assert shown() == 0


def test_a_hidden_turn_a_secret_roll_and_a_whisper_change_nothing_on_it(prepared):
    referee = prepared.referee.member
    start_fight(referee)
    address = tv_address(prepared)
    before = prepared.referee.get(address).html  # a referee's own laptop may be the TV
    lurker = save_beast(referee, BANDIT.replace(name="Lurker", movement=99))
    send_beast(referee, lurker, hidden=True)
    hurt(referee, ids_at(prepared)["Lurker (hidden)"], 3)
    roll_test(referee, [prepared.brisa.id], Terms(value="luck"), secret=True)
    send_message(prepared.ana.member, "Psst", to=[prepared.bia.seat_id])
    send_message(referee, "Ambush?", "1d20", secret=True)
    assert prepared.referee.get(address).html == before


def test_an_imperial_table_shows_counters_and_no_npcs_dice(db):
    table = imperial_table()
    referee = table.referee.member
    start_fight(referee)
    fights.add_npcs(referee, "Lurker", 1, hidden=True)
    send_beast(referee, save_beast(referee, table.campaign.system.npc(name="Guard")))
    tallies.count(referee, table.wren.id, "Wounds", 2)
    checks.make_check(referee, table.basalt.id, "athletics", checks.Terms(faces=(8, 4, 1)))
    page = on_tv(table)
    assert all_in(page, "#tv-order li") == ["Basalt", "Wren", "Guard"]
    assert all_in(page, "#tv-roll .die") == ["8", "4", "1"]
    assert all_in(page, "#tv-party .tag") == ["Wounds 2"]

    guard = table.campaign.fight.state["places"][-1]["id"]
    checks.make_check(referee, guard, "melee", checks.Terms(faces=(1, 1, 1)))
    page = on_tv(table)
    assert page.part(".tv-said") == "Guard checks Melee: Compound failure"
    assert not page.select("#tv-roll .die")
    assert not re.search(r"Lurker|\b3d2\b", page.html)


@pytest.mark.parametrize("bandits", [1, 30])
def test_its_queries_stay_level_and_a_long_order_is_cut_around_the_turn(prepared, bandits):
    referee = prepared.referee.member
    send_beast(referee, save_beast(referee, BANDIT), bandits)
    address = tv_address(prepared)
    assert Person().queries(address) <= 6
    assert all_in(Person().get(address), "#tv-order .more") == (["+22"] if bandits > 1 else [])
