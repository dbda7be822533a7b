"""The log as one member reads it: the table's events and its talk, in one order."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from campaigns.core.emblems import EMBLEMS
from campaigns.core.faces import COLOURS, FOE_COLOUR, Face, colour_for
from campaigns.core.wording import by_name
from campaigns.journal.models import PLACE, Event
from campaigns.journal.opaque_ids import number_of, opaque
from campaigns.journal.selectors import Line, lines
from campaigns.library.selectors.entries import library_for, may_read
from campaigns.models import TALK, Campaign, Member
from campaigns.shared_reads import shared_until_changed
from campaigns.table.results import MOST_DICE_SHOWN, Die, Entry, by_round
from campaigns.table.selectors import LOG_LINES, PREPARATION, SHARED_LINES
from campaigns.table.talk.models import ChatMessage, ChatMessageQuerySet, Kind, Voice
from characters.models import Character
from rules.amounts import words
from rules.messages import Message, Text, all_of
from rules.random_tables.entries import RandomTable

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)
NARRATOR = Face("quill-ink", "slate", "thing")
DRAWN = Face("rolling-dices", shape="thing")


class Said(NamedTuple):
    """A message as the log shows it."""

    message: ChatMessage
    face: Face
    name: Text
    by: str  # the author, where that is not plain from the name
    privacy: Text
    what: Text  # the amount that was rolled, or the table that was drawn from
    dice: list[Die]
    mine: bool
    reply_to: list[str]  # the others in a whisper

    @property
    def has_mentions(self) -> bool:
        """If so, how it reads changes with the pages and characters that it names."""
        return "[[" in self.message.text

    @property
    def version(self) -> Hashable:
        """All that can change in it, or differ between two readers in one role."""
        row = self.message
        stored = (row.id, row.at, row.text, row.revised, row.secret, row.stashed, row.withdrawn)
        return (*stored, self.face, self.privacy, self.what, self.mine, *self.reply_to)


class Place(NamedTuple):
    """Where a page of the log begins: its newest event and its newest message, or 0 for none.

    Neither is found by counting rows, so the last page costs as much as the first.
    """

    event: int
    moment: int  # the message's, in microseconds
    message: str

    def __str__(self) -> str:
        return f"{opaque(self.event, 'event')}.{self.moment}.{self.message}"

    @property
    def at(self) -> datetime:
        return EPOCH + self.moment * MICROSECOND

    @classmethod
    def read(cls, text: str) -> "Place | None":
        found = re.fullmatch(r"(\w+)\.([0-9]{1,17})\.([\w-]{0,16})", text, re.ASCII)
        if found and (event := number_of(found[1], "event")) is not None:
            return cls(event, int(found[2]), found[3])
        return None

    @classmethod
    def of(cls, event: int, message: ChatMessage | None) -> "Place":
        if message is None:
            return cls(event, 0, "")
        return cls(event, (message.at - EPOCH) // MICROSECOND, message.id)


class LogPage(NamedTuple):
    lines: list[Line]
    messages: list[ChatMessage]
    older: Place | None


def latest_messages(member: Member, limit: int, start: Place | None = None) -> list[ChatMessage]:
    """Newest first."""
    return list(back_from(start, ChatMessage.objects.visible_to(member))[:limit])


def table_talk(member: Member) -> list[ChatMessage]:
    """The `latest_messages` that the table's page shows."""
    latest = _latest_talk(member.campaign)
    found = [each for each in latest if each.audience.visible_to(member)]
    if len(found) < LOG_LINES and len(latest) == SHARED_LINES:
        return latest_messages(member, LOG_LINES)
    return found[:LOG_LINES]


@shared_until_changed(ChatMessage, TALK)
def _latest_talk(campaign: Campaign) -> list[ChatMessage]:
    return list(ChatMessage.objects.filter(campaign=campaign).newest_first()[:SHARED_LINES])


def back_from(start: Place | None, messages: ChatMessageQuerySet) -> ChatMessageQuerySet:
    if start:
        messages = messages.filter(at__lte=start.at).exclude(at=start.at, id__gt=start.message)
    return messages.newest_first()


def log_page(member: Member, size: int, start: Place | None = None) -> LogPage:
    events = Event.objects.visible_to(member).filter(topic__in=("play", "roll"))
    events = events.exclude(kind__in=PREPARATION)
    if start:
        events = events.alias(place=PLACE).filter(place__lte=start.event)
    found = lines(member, events, size + 1), latest_messages(member, size + 1, start)
    return first_page(*found, size)


def first_page(events: Sequence[Line], messages: Sequence[ChatMessage], size: int) -> LogPage:
    """The newest `size` of both together, and the place of whatever is left."""
    e = m = 0
    while e + m < size and (e < len(events) or m < len(messages)):
        if m == len(messages) or (e < len(events) and events[e].at > messages[m].at):
            e += 1
        else:
            m += 1
    next_event, next_message = next(iter(events[e:]), None), next(iter(messages[m:]), None)
    older = Place.of(next_event.id if next_event else 0, next_message)
    return LogPage(list(events[:e]), list(messages[:m]), older if any(older) else None)


def place_of(member: Member, message: ChatMessage) -> Place:
    """The page that begins with this message."""
    before = Event.objects.visible_to(member).filter(action__at__lte=message.at)
    event = before.order_by(PLACE.desc()).values_list("id", flat=True).first()
    return Place.of(event or 0, message)


def with_talk(
    entries: Iterable[Entry], talk: Sequence[Said]
) -> list[tuple[int | None, list[Entry | Said]]]:
    """`by_round`, with each message where it fell."""
    left = list(reversed(talk))
    rounds: list[tuple[int | None, list[Entry | Said]]] = []
    for number, group in by_round(entries):
        rows: list[Entry | Said] = []
        for entry in group:
            while left and left[-1].message.at >= entry.line.at:
                rows.append(left.pop())
            rows.append(entry)
        rounds.append((number, rows))
    if not left:
        return rounds
    last = rounds.pop()[1] if rounds and rounds[-1][0] is None else []
    return [*rounds, (None, [*last, *reversed(left)])]


def as_said(
    member: Member,
    messages: Iterable[ChatMessage],
    characters: Mapping[str, Character],
    people: Iterable[Member] = (),
) -> list[Said]:
    """The messages as the log shows them. `people` is for naming a whisper's listeners."""
    names = {each.id: each.name for each in people}
    return [_said(member, each, characters, names) for each in messages]


def _said(
    member: Member,
    message: ChatMessage,
    characters: Mapping[str, Character],
    names: Mapping[str, str],
) -> Said:
    character = characters.get(message.character_id)
    what: Text = message.table
    if message.kind == Kind.ROLL:
        what = words(message.amount, library_for(member))
    return Said(
        message=message,
        face=character.face if character else _face(message),
        name=message.title,
        by=message.author_name if message.voice == Voice.CHARACTER else "",
        privacy=_privacy(message, names),
        what=what,
        dice=[Die(*each) for each in message.dice[:MOST_DICE_SHOWN]],
        mine=message.author_id == member.id,
        reply_to=[each for each in message.readers if message.whisper and each != member.id],
    )


def _face(message: ChatMessage) -> Face:
    if message.kind == Kind.DRAW:
        return DRAWN
    if message.voice == Voice.NARRATOR:
        return NARRATOR
    if message.emblem not in EMBLEMS:
        return Face("conversation", colour_for(message.author_name))
    if message.colour == FOE_COLOUR:
        return Face(message.emblem, FOE_COLOUR, "foe")
    return Face(message.emblem, message.colour if message.colour in COLOURS else "slate")


def _privacy(message: ChatMessage, names: Mapping[str, str]) -> Text:
    if not message.whisper:
        return Message("In secret") if message.secret else ""
    to = [names[each] for each in message.readers if each != message.author_id and each in names]
    return Message("Whisper to {names}", names=all_of(sorted(to))) if to else Message("Whisper")


def may_listen(seat: Member, speaker: Member) -> bool:
    """Whether the speaker can whisper to this seat."""
    return bool(seat.user_id) and seat.plays and seat.id != speaker.id


def listeners_of(member: Member) -> list[Member]:
    seats = member.campaign.members.order_by("joined", "id")
    return [each for each in seats if may_listen(each, member)]


def drawable_tables(member: Member) -> list[RandomTable]:
    tables = library_for(member).of(RandomTable)
    return by_name(each for each in tables if each.status == "active" and may_read(member, each))
