import pytest

from campaigns.people.services.leaving import remove
from campaigns.sessions.planning.models import PlannedSession
from campaigns.sessions.planning.selectors import agenda_for
from campaigns.table.services.fights import start_fight
from tests.campaigns.sessions.planning import FRIDAY, SAVE, plan, say, undo
from tests.imperial_cast import imperial_table

pytestmark = pytest.mark.usefixtures("clock")


def next_session(person, table):
    return person.get(table.url("party")).part("#next-session")


def times(table, person=None):
    page = (person or table.ana).get(table.url("sessions"))
    return [each["datetime"][:16] for each in page.select("#to-come time")]


def away(table):
    return set(table.campaign.characters.filter(away=True).values_list("name", flat=True))


def test_a_weekly_game_is_one_instant_in_three_zones_and_keeps_its_hour_as_clocks_change(prepared):
    table = prepared
    plan(table, repeat_weeks=1, title="The Far Bank", place="Rui's cellar")
    table.referee.client.cookies["zone"] = "America/New_York"
    table.ana.client.cookies["zone"] = "Asia/Tokyo"
    assert times(table) == [
        f"2027-03-{at}" for at in ("06T00:30", "13T00:30", "19T23:30", "26T23:30")
    ]
    assert table.referee.get(table.url("sessions")).text.count("19:30 your time") == 4
    assert (
        "Session 1: The Far Bank Saturday, March 6 · 09:30 your time (Fri 19:30, New York time)"
    ) in next_session(table.ana, table)
    assert "Friday, March 5 · 19:30, New York time" in next_session(table.bia, table)


def test_a_sunday_reads_as_one_in_portuguese(table):
    plan(table, date1="2027-03-07")
    table.ana.client.cookies["django_language"] = "pt-br"
    assert "Dom 7 Sessão 1 Domingo, 07/03" in next_session(table.ana, table)


def test_one_tap_answers_and_the_table_follows(prepared):
    table = prepared
    plan(table)
    home = table.ana.get(table.url("party")).press("No")
    assert (home.path, home.part("[aria-pressed=true]")) == (table.url("party"), "No")
    table.bia.get(table.url("party")).press("I'm coming")
    assert "1 of 2 is coming Yes Bia No Ana" in next_session(table.referee, table)
    assert away(table) == {"Brisa"}
    assert not table.spectator.get(table.url("party")).select(".answers")

    assert home.press("Maybe").part("[aria-pressed=true]") == "Maybe"
    assert away(table) == set()
    table.ana.get(table.url("history")).press("Undo")
    assert away(table) == {"Brisa"}


def test_an_answer_takes_nobody_out_of_a_fight_until_the_referee_follows_it(db):
    table = imperial_table()
    planned = plan(table)
    start_fight(table.referee.member)
    say(table.ana, table, planned, "no")
    assert away(table) == set()
    page = table.referee.get(table.url("table"))
    assert "Not expected on Friday, March 5: Basalt" in page.part("#expected")
    assert not page.press("Follow the answers").select("#expected")
    assert away(table) == {"Basalt"}


def test_a_vote_ends_in_a_date_that_keeps_its_own_answers(prepared):
    table = prepared
    vote = plan(table, date2="2027-03-05", time2="14:00", date3="2027-03-07")
    assert vote.times == ["2027-03-05T14:00", "2027-03-05T19:30", "2027-03-07T19:30"]
    say(table.ana, table, vote, "no", vote.times[1])
    say(table.ana, table, vote, "no", vote.times[2])
    say(table.bia, table, vote, "yes", vote.times[1])
    say(table.bia, table, vote, "no", vote.times[0])
    assert away(table) == set()
    page = table.referee.get(table.url("sessions"))
    best = f"#option-{vote.id}-2027-03-05T1930"
    assert "Suits the most" in page.part(best)
    assert page.text.count("Suits the most") == 1

    chosen = page.press("Choose this date", within=best)
    assert "Yes Bia No Ana" in chosen.part(".next-session")
    assert away(table) == {"Brisa"}
    late = page.press("Choose this date")
    assert (late.status, times(table)) == (422, ["2027-03-06T00:30"])
    undo(table)
    assert (len(times(table)), away(table)) == (3, set())


def test_one_date_of_a_series_is_skipped_or_moved_and_the_rest_stay(prepared):
    table = prepared
    series = plan(table, repeat_weeks=2, until="2027-04-02", zone="UTC")
    say(table.ana, table, series, "no")
    say(table.bia, table, series, "no", "2027-03-19T19:30")
    table.referee.get(table.url("sessions")).press("Skip it")
    assert (times(table), away(table)) == (["2027-03-19T19:30", "2027-04-02T19:30"], {"Ilse"})
    assert say(table.ana, table, series, "yes").status == 422

    form = table.referee.get(table.url("sessions")).follow("Change this date")
    moved = form.press(SAVE, time1="20:00")
    assert times(table) == ["2027-03-19T20:00", "2027-04-02T19:30"]
    assert "No Bia" in moved.part(".next-session")
    moved.follow("Change").press(SAVE, date1="2027-03-20")
    assert away(table) == set()
    moved.follow("Change the series").press("Call off the whole series")
    assert times(table) == ["2027-03-20T20:00"]


def test_a_series_moves_on_once_played_or_missed_and_the_ledger_counts_only_the_played(
    prepared, clock
):
    table = prepared
    plan(table, repeat_weeks=1, title="The Ford")
    clock("2027-03-13 03:00")  # Friday night in New York, with the week before missed
    form = table.referee.get(table.url("end_session"))
    home = form.press("End the session", everyone=1)
    assert "Session 1: The Ford · Mar 12, 2027" in home.part("#last-session")
    assert "Session 2: The Ford Friday, March 19" in home.part("#next-session")
    undo(table)
    assert "Session 1: The Ford Friday, March 12" in next_session(table.ana, table)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"date1": "2027-02-27"}, "Feb 27, 2027 has passed"),
        ({"date1": "0001-01-01"}, "has passed"),
        ({"date2": "9999-12-31"}, "too far ahead"),
        ({"date1": "2027-03-14", "time1": "02:30"}, "The clocks skip that time"),
        ({"repeat_weeks": 1, "until": "2027-03-04"}, "before the first session"),
        ({"zone": "../../etc"}, "Select a valid choice"),
    ],
)
def test_a_wrong_date_is_explained_and_nothing_typed_is_lost(table, typed, reason):
    page = table.referee.get(table.url("plan_session")).press(SAVE, FRIDAY | typed, place="Inn")
    assert (page.status, page.select_one("[name=place]")["value"]) == (422, "Inn")
    assert reason in page
    assert not PlannedSession.objects.exists()


def test_a_stale_form_overwrites_nothing_and_plans_nothing_twice(table):
    planned = plan(table)
    assert plan(table) == planned
    first, second = (table.referee.get(table.url("change_planned", planned)) for _ in range(2))
    say(table.ana, table, planned, "yes")
    assert first.press(SAVE, place="The inn").status == 200
    clash = second.press(SAVE, place="The mill")
    assert (clash.status, "The inn" in clash) == (409, True)
    assert "The mill" in clash.press("Keep mine")
    table.referee.get(table.url("sessions")).press("Call it off")
    gone = first.press(SAVE, place="The ford")
    assert (gone.status, gone.select_one("[name=place]")["value"]) == (422, "The ford")


def test_whoever_is_removed_is_no_longer_coming(prepared):
    table = prepared
    say(table.ana, table, plan(table), "yes")
    remove(table.referee.member, table.ana.seat_id)
    assert "Nobody has answered yet" in next_session(table.bia, table)


def test_queries_stay_level_as_dates_answers_and_sessions_pile_up(prepared):
    table, pages = prepared, ("party", "sessions", "table", "end_session")

    def add(day):
        say(table.ana, table, plan(table, date1=f"2027-03-{day}", repeat_weeks=1), "yes")
        table.award({table.brisa: 1})
        return [table.referee.queries(table.url(name)) for name in pages]

    assert add(10) == add(11)


def test_ending_the_afternoons_session_leaves_the_evenings(prepared, clock):
    table = prepared
    plan(table, zone="UTC", time1="14:00", title="Afternoon")
    plan(table, zone="UTC", time1="19:30", title="Evening")
    for moment, title, left in (("18:00", "Afternoon", ["Evening"]), ("23:00", "Evening", [])):
        clock(f"2027-03-05 {moment}")
        table.referee.get(table.url("end_session")).press("End the session", everyone="0")
        assert table.campaign.sessions.last().title == title
        assert [each.planned.title for each in agenda_for(table.campaign).sessions] == left
