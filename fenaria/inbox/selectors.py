"""What is new for one person: the events of their campaigns that concern them, and whispers."""

from collections import deque
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from campaigns.journal.models import NEWEST_FIRST, Event
from campaigns.journal.opaque_ids import opaque
from campaigns.models import Campaign, Member
from campaigns.sessions.models import GameSession
from campaigns.sessions.planning.events import ANNOUNCEMENTS, ANSWERED
from campaigns.table.talk.models import ChatMessage, ChatMessageQuerySet, Kind
from campaigns.table.talk.selectors import Place, back_from
from campaigns.world.mentions.reading import Reader
from campaigns.world.models import Page
from characters.models import Character
from fenaria.accounts.models import User
from fenaria.inbox.models import EPOCH, InboxMark
from rules.messages import Message, Text, from_json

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
    id: str  # an event's, or a whisper's
    is_new: bool
    campaign: Campaign
    message: Text
    detail: Text
    who: str
    at: datetime
    secret: bool
    address: str


class InboxPage(NamedTuple):
    items: list[Item]  # newest first
    start: Place
    older: Place | None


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


def whispers_for(seats: list[Member]) -> ChatMessageQuerySet:
    """What others whispered to these seats."""
    if not (seats := seats[:MOST_CAMPAIGNS]):
        return ChatMessage.objects.all().none()
    heard = reduce(or_, map(ChatMessage.objects.visible_to, seats))
    return heard.filter(whisper=True, at__gt=timezone.now() - KEPT_FOR).exclude(author__in=seats)


def count_unread(user: User, seats: list[Member]) -> int:
    """How many events and whispers in the inbox are unread. It takes one query."""
    mark = InboxMark.objects.filter(user=user)
    events = events_for(seats).filter(id__gt=Coalesce(Subquery(mark.values("read")), 0))
    whispers = whispers_for(seats).filter(at__gt=Coalesce(Subquery(mark.values("heard")), EPOCH))
    return events.values_list(Value(1)).union(whispers.values_list(Value(1)), all=True).count()


def inbox_page(user: User, seats: list[Member], start: Place | None) -> InboxPage:
    found = events_for(seats).filter(id__lte=start.event) if start else events_for(seats)
    found = found.select_related("action").defer("action__changes").order_by(NEWEST_FIRST)
    events = deque(found[: ON_A_PAGE + 1])
    whispers = deque(back_from(start, whispers_for(seats))[: ON_A_PAGE + 1])

    def place() -> Place:
        return Place.of(events[0].id if events else 0, whispers[0] if whispers else None)

    start, addresses = place(), _addresses(events, seats)
    mark = InboxMark.objects.filter(user=user).first() or InboxMark()
    by_campaign = {seat.campaign_id: seat for seat in seats}
    readers = {
        id: Reader(seat, [each.text for each in whispers if each.campaign_id == id])
        for id, seat in by_campaign.items()
    }
    items: list[Item] = []
    while (events or whispers) and len(items) < ON_A_PAGE:
        if events and not (whispers and whispers[0].at >= events[0].action.at):
            event = events.popleft()
            items.append(_told(event, by_campaign[event.campaign_id], addresses, mark))
        else:
            whisper = whispers.popleft()
            items.append(_whispered(whisper, readers[whisper.campaign_id], mark))
    return InboxPage(items, start, place() if events or whispers else None)


def _told(event: Event, seat: Member, addresses: dict[str, str], mark: InboxMark) -> Item:
    return Item(
        id=opaque(event.id, "event"),
        is_new=event.id > mark.read,
        campaign=seat.campaign,
        message=event.sentence,
        detail=from_json(event.detail),
        who=event.action.actor_name,
        at=event.action.at,
        secret=event.secret,
        address=addresses.get(_about(event)) or _usual_address(event, seat),
    )


def _whispered(whisper: ChatMessage, reader: Reader, mark: InboxMark) -> Item:
    sentence = Message("{name} whispered to you", name=whisper.title)
    if whisper.kind == Kind.ROLL:
        sentence = Message("{name} rolled {n} for you", name=whisper.title, n=whisper.total or 0)
    return Item(
        id=whisper.id,
        is_new=whisper.at > mark.heard,
        campaign=reader.campaign,
        message=sentence,
        detail=reader.plain(whisper.text),
        who="",
        at=whisper.at,
        secret=True,
        address=whisper.get_absolute_url(),
    )


def _about(event: Event) -> str:
    """The id of a session, a page or a character."""
    subject = "" if event.kind in SECRETS_TOLD else event.subject
    return str(event.data.get("id") or event.data.get("page") or subject)


def _addresses(events: Iterable[Event], seats: list[Member]) -> dict[str, str]:
    """The addresses of the things that still exist, and that the person may open."""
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
