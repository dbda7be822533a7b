"""What is new for one person: the events of their campaigns that concern them."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from campaigns.journal.models import NEWEST_FIRST, Event
from campaigns.models import Campaign, Member
from campaigns.sessions.models import GameSession
from campaigns.sessions.planning.events import ANNOUNCEMENTS, ANSWERED
from campaigns.sessions.planning.models import PlannedSession
from campaigns.sessions.planning.occurrences import Occurrence
from campaigns.sessions.planning.selectors import agenda_of, planned_since
from campaigns.world.models import Page
from characters.models import Character
from fenaria.accounts.models import User
from fenaria.inbox.models import InboxMark
from rules.messages import Text, from_json

KEPT_FOR = timedelta(days=90)
MOST_CAMPAIGNS = 100  # those joined last
ON_A_PAGE = 30

TOPICS = ("build", "xp", "gear", "library", "people", "world", "sessions")
FOR_EVERYONE = (
    *ANNOUNCEMENTS,
    "sessions.note_added",
    *("xp.session_ended", "library.revealed", "library.house_rules", "people.handed_over"),
    *("world.revealed", "world.secret_revealed", "world.secret_told", "world.picture_revealed"),
    *("world.quest_done", "world.quest_failed", "world.reward_paid"),
)
FOR_REFEREES = (
    *(kind.key for kind in ANSWERED.values()),
    *("library.proposed", "library.proposed_again", "build.rebuild_asked"),
    *("build.finished", "build.brought", "world.created"),
    *("people.joined", "people.came_to_watch", "people.left", "people.merge_asked"),
)
SECRETS_TOLD = ("world.secret_told", "world.secret_told_to")  # of a page that is still hidden
ROUTES = {"sessions": "sessions", "people": "people", "library": "library", "world": "world"}


class Item(NamedTuple):
    id: int
    campaign: Campaign
    message: Text
    detail: Text
    who: str
    at: datetime
    secret: bool
    address: str


class Question(NamedTuple):
    seat: Member
    dates: list[Occurrence]  # the next session, or a vote's options


def seats_of(user: User) -> list[Member]:
    seats = user.seats.filter(campaign__personal=False).select_related("campaign")
    return list(seats.order_by("campaign__archived", "-joined")[:MOST_CAMPAIGNS])


def events_for(seats: list[Member]) -> QuerySet[Event]:
    """What others did, that still stands, and that is for these seats or about their characters."""
    if not (seats := seats[:MOST_CAMPAIGNS]):
        return Event.objects.none()
    refereed = [seat.campaign_id for seat in seats if seat.is_referee]
    own = Character.objects.filter(player__in=seats).values("id")
    wanted = (
        Q(kind__in=FOR_EVERYONE)
        | Q(kind__in=FOR_REFEREES, campaign__in=refereed)
        | (Q(secret=True) & ~Q(campaign__in=refereed))  # a player reads only those that name them
        | Q(subject__in=own)
    )
    return (
        reduce(or_, map(_since_joining, seats))
        .filter(wanted, topic__in=TOPICS, action__at__gt=timezone.now() - KEPT_FOR)
        .filter(action__undone=False, action__reverts=None, action__actor__isnull=False)
        .exclude(action__actor__in=seats)
    )


def _since_joining(seat: Member) -> QuerySet[Event]:
    events = Event.objects.visible_to(seat)
    return events if seat.campaign.demo else events.filter(action__at__gt=seat.joined)


def read_up_to(user: User) -> int:
    return InboxMark.objects.filter(user=user).values_list("read", flat=True).first() or 0


def count_unread(user: User, seats: list[Member]) -> int:
    """In one query."""
    read = Coalesce(Subquery(InboxMark.objects.filter(user=user).values("read")), 0)
    return events_for(seats).filter(id__gt=read).count()


def items_for(seats: list[Member], before: int | None) -> list[Item]:
    """Newest first, and one more than a page holds if there are more."""
    events = events_for(seats).filter(id__lt=before) if before else events_for(seats)
    newest_first = events.select_related("action").defer("action__changes").order_by(NEWEST_FIRST)
    found = list(newest_first[: ON_A_PAGE + 1])
    by_campaign = {seat.campaign_id: seat for seat in seats}
    addresses = _addresses(found, seats)
    return [
        Item(
            id=event.id,
            campaign=(seat := by_campaign[event.campaign_id]).campaign,
            message=event.sentence,
            detail=from_json(event.detail),
            who=event.action.actor_name,
            at=event.action.at,
            secret=event.secret,
            address=addresses.get(_about(event)) or _usual_address(event, seat),
        )
        for event in found
    ]


def _about(event: Event) -> str:
    """The id of a session, a page or a character."""
    subject = "" if event.kind in SECRETS_TOLD else event.subject
    return str(event.data.get("id") or event.data.get("page") or subject)


def _addresses(events: Iterable[Event], seats: list[Member]) -> dict[str, str]:
    """Of those things that still exist, and that the person may open."""
    if not (ids := {_about(event) for event in events} - {""}):
        return {}
    campaigns = [seat.campaign_id for seat in seats]
    sources: dict[str, QuerySet[Any]] = {
        "session": GameSession.objects.filter(campaign__in=campaigns),
        "sheet": Character.objects.filter(campaign__in=campaigns),
        "page": reduce(or_, map(Page.objects.visible_to, seats)),
    }
    return {
        id: reverse(route, args=[campaign_id, id])
        for route, rows in sources.items()
        for id, campaign_id in rows.filter(id__in=ids).values_list("id", "campaign")
    }


def _usual_address(event: Event, seat: Member) -> str:
    if event.kind in SECRETS_TOLD:
        return reverse("world", args=[seat.campaign_id], query={"show": "secrets"})
    route = "queue" if event.topic == "library" and event.secret else ROUTES.get(event.topic)
    return reverse(route or "party", args=[seat.campaign_id])


def questions_for(seats: list[Member]) -> list[Question]:
    """The next sessions and the votes that a player has yet to answer, soonest first."""
    now, rows = timezone.now(), defaultdict[str, list[PlannedSession]](list)
    asked = {s.campaign_id: s for s in seats if s.role == "player" and not s.campaign.archived}
    for planned in planned_since(now).filter(campaign__in=asked):
        rows[planned.campaign_id].append(planned)
    questions = []
    for campaign_id, theirs in rows.items():
        seat, agenda = asked[campaign_id], agenda_of(theirs, None)
        to_come = [each for each in agenda.sessions if each.starts > now]
        for dates in (to_come[:1], *agenda.votes):
            if any(seat.id not in each.answers for each in dates):
                questions.append(Question(seat, dates))
    return sorted(questions, key=lambda question: question.dates[0].starts)
