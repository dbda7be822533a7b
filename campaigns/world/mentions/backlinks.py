"""Where a page is mentioned, among the texts that one member may read."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.urls import reverse

from campaigns.core.faces import Face
from campaigns.core.wording import by_name
from campaigns.models import Campaign, Member
from campaigns.sessions.models import GameSession, RecapNote
from campaigns.sessions.planning.models import PlanLine
from campaigns.sessions.selectors import session_ids
from campaigns.shared_reads import shared_until_changed
from campaigns.table.talk.models import ChatMessage
from campaigns.world.index import index_of
from campaigns.world.mentions.reading import Reader
from campaigns.world.mentions.syntax import Ref, refs_in, shortened
from campaigns.world.pictures.models import Pin
from characters.models import Character
from characters.profile.notebooks import PRIVATE, REFEREE
from rules.messages import Message, Text

LATEST_MESSAGES = 20
CHARACTER_TEXTS = ("appearance", "biography", "private_notes", "referee_notes")


class Backlink(NamedTuple):
    face: Face
    title: Text
    detail: Text
    address: str


def _in_pages(member: Member, ref: Ref) -> Iterator[Backlink]:
    index = index_of(member.campaign)
    sources = index.sources_of(ref.id)
    ids = {source.page_id for source in sources if source.audience.visible_to(member)} - {ref.id}
    for page in by_name(index.pages[id] for id in sorted(ids & index.pages.keys())):
        if page.audience.visible_to(member):
            yield Backlink(page.face, page.title, page.get_kind_display(), page.get_absolute_url())


def _on_maps(member: Member, ref: Ref) -> Iterator[Backlink]:
    pins = Pin.objects.visible_to(member).filter(page=ref.id).select_related("picture")
    for pin in by_name({pin.picture_id: pin for pin in pins}.values(), "picture.name"):
        address = f"{pin.picture.get_absolute_url()}#pin-{pin.id}"
        yield Backlink(
            Face("treasure-map", shape="thing"), pin.picture.name, Message("Map"), address
        )


def _in_sessions(member: Member, ref: Ref) -> Iterator[Backlink]:
    notes = RecapNote.objects.filter(campaign=member.campaign_id, text__contains=ref.needle)
    mentions = Q(recap__contains=ref.needle) | Q(id__in=notes.values("session"))
    if found := list(member.campaign.sessions.filter(mentions).defer("recap").reverse()):
        numbers = {id: n for n, id in enumerate(session_ids(member.campaign_id), 1)}
        for session in found:
            session.number = numbers[session.id]
            face = Face("open-book", shape="thing")
            yield Backlink(face, session.heading, Message("Recap"), session.get_absolute_url())


def _in_characters(member: Member, ref: Ref) -> Iterator[Backlink]:
    mentions = reduce(or_, (Q(**{f"{name}__contains": ref.needle}) for name in CHARACTER_TEXTS))
    for character in member.campaign.characters.filter(mentions).order_by("created", "id"):
        for anchor, label, text in _readable_on(character, member):
            if ref.needle in text:
                sheet = reverse("sheet", args=[member.campaign_id, character.id])
                yield Backlink(character.face, character.title, label, f"{sheet}#{anchor}")


def _readable_on(character: Character, member: Member) -> Iterator[tuple[str, Text, str]]:
    yield "story", Message("Story"), character.appearance + character.biography
    for notebook in (PRIVATE, REFEREE):
        if notebook.open_to(member, character):
            yield notebook.field, notebook.title, notebook.text(character)


def _in_the_plan(member: Member, ref: Ref) -> Iterator[Backlink]:
    lines = PlanLine.objects.filter(campaign=member.campaign_id, session=None)
    if member.is_referee and lines.filter(Q(text__contains=ref.needle) | Q(target=ref.id)).exists():
        face, address = Face("quill-ink", shape="thing"), reverse("plan", args=[member.campaign_id])
        yield Backlink(face, Message("The plan"), Message("Only referees see this page."), address)


def _in_talk(member: Member, ref: Ref) -> Iterator[Backlink]:
    found = ChatMessage.objects.visible_to(member).filter(text__contains=ref.needle)
    messages = list(found.newest_first()[:LATEST_MESSAGES])
    reader = Reader(member, [message.text for message in messages])
    for message in messages:
        said = shortened(reader.plain(message.text), 140)
        face = Face("conversation", shape="thing")
        yield Backlink(face, message.title, said, message.get_absolute_url())


def _joined(*parts: str | Value) -> Concat:
    return Concat(Value(""), *parts, output_field=TextField())


def _mention_of(column: str) -> tuple[Value | str, ...]:
    return Value("[[page:"), column, Value("]]")


class Source(NamedTuple):
    """`text` holds a row's mentions. `links` is asked only about pages that some row mentions."""

    model: Any
    text: Concat
    links: Callable[[Member, Ref], Iterator[Backlink]]


SOURCES = (
    Source(Pin, _joined(*_mention_of("page")), _on_maps),
    Source(GameSession, _joined("recap"), _in_sessions),
    Source(RecapNote, _joined("text"), _in_sessions),
    Source(Character, _joined(*CHARACTER_TEXTS), _in_characters),
    Source(PlanLine, _joined("text", *_mention_of("target")), _in_the_plan),
    Source(ChatMessage, _joined("text"), _in_talk),
)


def backlinks(member: Member, page_id: str) -> list[Backlink]:
    ref, places = Ref("page", page_id), _mentioned(member.campaign).get(page_id, ())
    finders = dict.fromkeys(SOURCES[place].links for place in sorted(places))
    return [link for find in (_in_pages, *finders) for link in find(member, ref)]


@shared_until_changed(*(source.model for source in SOURCES))
def _mentioned(campaign: Campaign) -> dict[str, set[int]]:
    """By page, the places in `SOURCES` of those that mention it, whoever may read them."""
    first, *others = (rows.filter(campaign=campaign.id) for rows in _mentioning_rows())
    mentioned = defaultdict(set)
    for place, text in first.union(*others, all=True).iterator():
        for ref in refs_in(text):
            mentioned[ref.id].add(place)
    return dict(mentioned)


@cache
def _mentioning_rows() -> list[QuerySet[Any, tuple[int, str]]]:
    return [
        source.model.objects.annotate(place=Value(place), said=source.text)
        .filter(said__contains="[[page:")
        .order_by()
        .values_list("place", "said")
        for place, source in enumerate(SOURCES)
    ]
