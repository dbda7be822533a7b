"""A campaign's cover, its home, the new referee's checklist and the newcomer's guide."""

from datetime import date, timedelta

import pytest
from django.urls import reverse

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from fenaria.games.fenaria import lesson as fenaria_lesson
from fenaria.games.imperial import lesson as imperial_lesson
from tests import salt_road
from tests.cast import Person

PITCH = "Four strays, <b>one</b> wagon."
ROLLED = EventKind("roll.test_rolled", "Dice were rolled")


def change_cover(table, **typed):
    return table.referee.get(table.url("people")).press("Save the cover", **typed)


def test_the_cover_shows_at_home_and_on_the_invitation_and_can_be_undone(table):
    home = change_cover(table, pitch=PITCH.replace(", ", ",\r\n"), emblem="old-wagon", colour="sky")
    invitation = table.campaign.invitations.create(role="player").get_absolute_url()
    for page in (home, table.ana.get(table.url("party")), Person().get(invitation)):
        assert page.part("#cover .pitch") == PITCH
        assert page.select_one('#cover.colour-sky .face use[href*="old-wagon"]')
    home.press("Undo")
    assert table.campaign.cover == {"pitch": "", "emblem": "", "colour": ""}


@pytest.mark.parametrize("wrong", [{"pitch": "x" * 201}, {"emblem": "../x"}, {"colour": "red"}])
def test_a_refused_cover_keeps_what_was_typed(table, wrong):
    page = change_cover(table, **{"pitch": PITCH} | wrong)
    assert (page.status, table.campaign.pitch) == (422, "")
    assert page.select_one("#cover-editor[open] .error")
    assert page.part("#id_pitch") == wrong.get("pitch", PITCH)


def test_a_stale_tab_overwrites_no_cover(table):
    stale = table.referee.get(table.url("people"))
    change_cover(table, pitch="First")
    conflict = stale.press("Save the cover", pitch="Second")
    assert (conflict.status, table.campaign.pitch) == (409, "First")
    conflict.press("Keep mine")
    assert table.campaign.pitch == "Second"


def test_the_frame_names_the_person_and_not_the_seat_that_they_look_from(table):
    assert table.ana.get(table.url("library")).part("nav.me") == "Inbox Ana"
    assert (
        table.referee.post(table.url("view_as_player"), {"seat": table.ana.seat_id}).part("nav.me")
        == "Inbox Rui"
    )


@action(Who.PLAYER)
def roll(act: Act):
    act.log_event(ROLLED())


def test_the_checklist_ticks_itself_and_goes_with_the_first_session(table):
    def ticked():
        steps = table.referee.get(table.url("party")).select("#checklist .done")
        return [step["id"].removeprefix("step-") for step in steps]

    assert ticked() == ["players"]
    assert not table.ana.get(table.url("party")).select("#checklist")
    change_cover(table, pitch=PITCH)
    assert ticked() == ["pitch", "players"]
    planning = table.referee.get(table.url("party")).follow("Find a date")
    planning.press("Save and tell everyone", date1=date.today() + timedelta(days=5))
    table.write(*salt_road.ENTRIES)
    assert ticked() == ["pitch", "players", "date", "homebrew"]
    roll(table.ana.member)
    assert ticked() == ["pitch", "players", "date", "homebrew", "roll"]
    table.award({})
    assert not table.referee.get(table.url("party")).select("#checklist")


def test_the_guide_is_offered_to_visitors_and_to_players_until_they_have_played(prepared, visitor):
    assert "A story that you make up together" in visitor.get("/").follow("Never played?")
    guide = prepared.ana.get(prepared.url("party")).follow("Never played?")
    assert guide.follow("I am ready to play").path == prepared.url("sheet", prepared.brisa)
    prepared.award({prepared.brisa: 1})
    assert "Never played?" not in prepared.ana.get(prepared.url("party"))


@pytest.mark.parametrize(
    ("dice", "query", "said"),
    [
        ((5, 2), {}, "Failure 25 + Body 3 = 28, short of 35."),
        ((5, 2), {"edge": 1}, "Success 52 + Body 3 = 55, which beats 35."),
        ((2, 3), {"edge": 1}, "Success 32 + Body 3 = 35: a tie"),
        ((6, 6), {}, "Success Two sixes always succeed."),
        ((1, 1), {"edge": 1}, "Failure Two ones always fail."),
    ],
)
def test_a_first_roll_explains_itself(visitor, monkeypatch, dice, query, said):
    monkeypatch.setattr(fenaria_lesson, "two_dice", lambda: dice)
    assert said in visitor.get(reverse("guide"), {"roll": 1} | query)


def test_a_first_imperial_roll_marks_the_dice_that_count(visitor, monkeypatch):
    monkeypatch.setattr(imperial_lesson, "throw", lambda count, sides: (4, 1, 3))
    page = visitor.get(reverse("guide"), {"game": "imperial", "roll": 1})
    assert "Critical failure 1 die shows 4 or more, and you needed 2." in page
    assert "from 50% to 78%" in page
    assert [die.text for die in page.select(".die.hit")] == ["4"]


def test_practice_leaves_nothing_in_the_campaign(table):
    page = table.ana.get(table.url("campaign_guide"), {"roll": 1, "game": "imperial"})
    assert page.select(".verdict")
    assert "tens" in page
    assert not table.campaign.events.exists()
