"""The demo's next session, a vote on a later one, the referee's plan, and a player's note."""

from datetime import timedelta

from django.utils import timezone

from campaigns.core.versions import version_of
from campaigns.core.wording import render_message
from campaigns.models import Member
from campaigns.sessions.planning.details import PlannedDetails
from campaigns.sessions.planning.lines import LINKED, Kind, targets_of
from campaigns.sessions.planning.services.answers import answer
from campaigns.sessions.planning.services.dates import plan_session
from campaigns.sessions.planning.services.plan import add_line, set_done
from campaigns.sessions.recap_notes import write_recap_note
from characters.models import Character
from rules.messages import Message

SCENES = {
    Kind.ENCOUNTER: Message("If they linger, trouble finds them"),
    Kind.PAGE: Message("Hand this over when they ask why"),
    Kind.TABLE: Message("Whenever the road goes quiet"),
}
# By the second, third and fourth players. The first is left for the visitor. Nobody says no to the
# next session, or the server would mark them away by itself, and the demo would count as changed.
COMING = ("yes", "yes", "maybe")
VOTES = (("yes", "no"), ("yes", "maybe"), ("maybe", "yes"))


def add_dates(referee: Member, party: list[Character]) -> None:
    players = [each.player for each in party[1:4] if each.player]
    if players and (last := referee.campaign.sessions.last()):
        note = Message("For the record, I was against it from the start.")
        write_recap_note(players[0], last.id, render_message(note), version_of(""))

    today, zone = timezone.localdate(), timezone.get_current_timezone_name()
    place = render_message(Message("The cellar, as ever"))
    saturday = today + timedelta(days=12 + (5 - today.weekday() - 12) % 7)
    weekend = [f"{saturday + timedelta(days=days)}T14:00" for days in (0, 1)]
    title = render_message(Message("A whole afternoon"))
    vote = plan_session(referee, PlannedDetails(weekend, zone, title, place, hours=6))
    friday = f"{today + timedelta(days=2 + (4 - today.weekday() - 2) % 7)}T19:30"
    series = plan_session(referee, PlannedDetails([friday], zone, place=place, repeat_weeks=2))
    for player, reply, votes in zip(players, COMING, VOTES, strict=False):
        for time, said in zip(weekend, votes, strict=True):
            answer(player, vote, time, said)
        answer(player, series, friday, reply)


def add_plan(referee: Member) -> None:
    opening = add_line(referee, render_message(Message("Ask what they remember of last time")))
    set_done(referee, opening, done=True)
    for kind in LINKED:
        for target in targets_of(referee, kind)[:1]:
            add_line(referee, render_message(SCENES[kind]), kind, target.id)
    add_line(referee, render_message(Message("They promised to be back by dawn")), Kind.NOTE)
