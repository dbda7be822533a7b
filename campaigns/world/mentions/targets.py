"""What can be mentioned, with one query for each kind that is asked for."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from django.urls import reverse

from campaigns.core.wording import render_message
from campaigns.journal.audiences import EVERYONE, Audience, only
from campaigns.journal.batches import in_chunks
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import audience_of
from campaigns.models import Campaign, Member
from campaigns.shared_reads import shared_until_changed
from campaigns.world.mentions.syntax import Ref
from campaigns.world.models import Kind
from characters.models import Character
from rules.messages import Message, Text

Ids = Collection[str] | None  # `None` asks for all
ROUTES = {"page": "page", "character": "sheet", "entry": "entry", "session": "session"}
CHARACTER, SESSION = Message("Character"), Message("Session")


class Target(NamedTuple):
    ref: Ref
    title: str
    label: Text  # what sort of thing it is, in words
    audience: Audience = EVERYONE
    aliases: Collection[str] = ()

    def address(self, campaign_id: str) -> str:
        return reverse(ROUTES[self.ref.kind], args=[campaign_id, self.ref.id])


def _pages(campaign: Campaign, ids: Ids) -> Iterator[Target]:
    pages = campaign.pages.all() if ids is None else campaign.pages.filter(id__in=ids)
    labels = {kind: str(label) for kind, label in Kind.choices}
    columns = ("id", "title", "kind", "hidden", "author_id", "readers", "aliases")
    for id, title, kind, hidden, author, readers, aliases in pages.values_list(*columns):
        audience = only(author, *readers) if hidden else EVERYONE
        yield Target(Ref("page", id), title, labels[kind], audience, aliases)


def _characters(campaign: Campaign, ids: Ids) -> Iterator[Target]:
    for id, name in _character_names(campaign):
        if ids is None or id in ids:
            yield Target(Ref("character", id), name, CHARACTER)


@shared_until_changed(Character)
def _character_names(campaign: Campaign) -> list[tuple[str, str]]:
    return list(campaign.characters.exclude(name="").values_list("id", "name"))


def _sessions(campaign: Campaign, ids: Ids) -> Iterator[Target]:
    for n, (id, title) in enumerate(campaign.sessions.values_list("id", "title"), 1):
        if ids is None or id in ids:
            number = render_message(Message("Session {n}", n=n))
            heading: Text = Message("Session {n}: {title}", n=n, title=title) if title else number
            aliases = (number, title) if title else ()
            yield Target(Ref("session", id), render_message(heading), SESSION, aliases=aliases)


def _entries(campaign: Campaign, ids: Ids) -> Iterator[Target]:
    library = library_of(campaign)
    for key in library if ids is None else ids:
        if entry := library.get(key):
            title, audience = render_message(entry.title), audience_of(entry)
            yield Target(Ref("entry", key), title, entry.kind_name, audience, (entry.name,))


# Where two have one name, the earlier kind is meant.
LOADERS: dict[str, Callable[[Campaign, Ids], Iterator[Target]]] = {
    "page": _pages,
    "character": _characters,
    "session": _sessions,
    "entry": _entries,
}


def find_targets(campaign: Campaign, member: Member | None, refs: Iterable[Ref]) -> list[Target]:
    """The existing targets of `refs` that the member, or someone with no seat, may know of."""
    wanted = defaultdict(set)
    for ref in refs:
        wanted[ref.kind].add(ref.id)
    return [
        target
        for kind, load in LOADERS.items()
        for ids in in_chunks(wanted[kind])
        for target in load(campaign, set(ids))
        if target.audience.visible_to(member)
    ]


def all_targets(member: Member) -> list[Target]:
    return [
        target
        for load in LOADERS.values()
        for target in sorted(load(member.campaign, None), key=lambda target: target.ref.id)
        if target.audience.visible_to(member)
    ]
