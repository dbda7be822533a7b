"""Adding, revealing, hiding and deleting pages. `editing` rewrites them."""

from collections.abc import Iterator

from django.db import models

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import EVERYONE, Audience, only
from campaigns.journal.events import EventKind
from campaigns.models import Member
from campaigns.rows import Row
from campaigns.world.contents import Contents
from campaigns.world.mentions.syntax import match_key
from campaigns.world.models import LONGEST_TEXT, Draft, Page, Revealable, Revision, Step
from campaigns.world.selectors import own_page
from campaigns.world.services.mentions import add_pages, new_page, store_mentions
from rules.messages import Message, Refusal

REVEALED = EventKind("world.revealed", "{title} was revealed")
REVEALED_TO = EventKind("world.revealed_to", "{title} was revealed to {name}")
HIDDEN = EventKind("world.hidden", "{title} was hidden")
DELETED = EventKind("world.deleted", "{title} was taken out of the world")


@action(Who.PLAYER)
def add_page(act: Act, contents: Contents, *, hidden: bool = True, draft_id: str = "") -> str:
    page = new_page(act, contents["title"])
    page.hidden = hidden
    for field, value in contents.items():
        setattr(page, field, "" if field == "text" else value)
    check_title(act.member, page)
    check_parent(act.member, page)
    add_pages(act, [page])  # first, so that its text can mention it
    typed = contents.get("text", "")
    page.text = store_mentions(act, typed, audience=page.audience, longest=LONGEST_TEXT)
    act.save(page)
    if draft_id:
        Draft.objects.filter(member=act.member, id=draft_id).delete()
    return page.id


def check_title(member: Member, page: Page) -> None:
    """Refuse a title that is taken, but only by a page that the member can see."""
    others = Page.objects.visible_to(member).exclude(id=page.id).values_list("title", flat=True)
    if match_key(page.title) in map(match_key, others):
        raise Refusal(Message("There is a page called {title} already.", title=page.title), "title")


def check_parent(member: Member, page: Page) -> None:
    if not page.parent_id:
        return
    if not Page.objects.visible_to(member).filter(id=page.parent_id).exists():
        raise Refusal(Message("That page is no longer there."), "parent_id")
    parents = dict(member.campaign.pages.exclude(parent=None).values_list("id", "parent"))
    above: str | None = page.parent_id
    while above and above != page.id:
        above = parents.pop(above, None)
    if above:
        raise Refusal(Message("A page cannot be part of one of its own parts."), "parent_id")


@action(Who.PLAYER)
def reveal_page(act: Act, page_id: str, to: str = "") -> None:
    """Reveal a page to everyone, or to the member whose id is `to`."""
    page = own_page(act.member, page_id)
    reader = reader_of(act, to)
    if not (told := reveal(act, page, reader)):
        return
    if reader:
        sentence = REVEALED_TO(title=page.title, name=reader.name, page=page.id)
        audience = told | only(page.author_id)
        act.log_event(sentence, subject=sheet_of(reader) or page.id, audience=audience)
    else:
        act.log_event(REVEALED(title=page.title, page=page.id), subject=page.id)


@action(Who.PLAYER)
def hide_page(act: Act, page_id: str) -> None:
    page = own_page(act.member, page_id)
    if knew := hide(act, page):
        act.log_event(HIDDEN(title=page.title), subject=page.id, audience=knew)


def reader_of(act: Act, member_id: str) -> Member | None:
    reader = act.campaign.members.filter(id=member_id).first() if member_id else None
    if member_id and not reader:
        raise Refusal(Message("That player is no longer in the campaign."))
    return reader


def sheet_of(member: Member) -> str:
    """The id of the member's character, on whose sheet a reveal to them is news."""
    playing = member.characters.filter(status="active").order_by("-created")
    return playing.values_list("id", flat=True).first() or ""


def reveal(act: Act, row: Revealable, reader: Member | None) -> Audience | None:
    """Reveal a page or a secret. Returns who is to be told, or None if they knew."""
    if row.audience.visible_to(reader):
        return None
    if reader:
        row.readers = sorted([*row.readers, reader.id])
    else:
        row.hidden, row.readers = False, []
    act.save(row)
    return only(reader.id) if reader else EVERYONE


def hide(act: Act, row: Revealable) -> Audience | None:
    """Hide a page or a secret. Returns who knew, or None if it was hidden already."""
    if row.hidden and not row.readers:
        return None
    knew = row.audience
    row.hidden, row.readers = True, []
    act.save(row)
    return knew


@action(Who.PLAYER)
def delete_page(act: Act, page_id: str) -> None:
    """Delete a page with all that hangs on it.

    If a player's page holds something of a referee's, it passes to the referees, hidden. The player
    erases none of it, and cannot tell that it was there.
    """
    page = own_page(act.member, page_id)
    act.log_event(DELETED(title=page.title), subject=page.id, audience=page.audience)
    dependants = list(_dependants(page))
    if not act.member.is_referee and not all(map(_is_the_writers, dependants)):
        page.author, page.hidden, page.readers = None, True, []
        return act.save(page)
    with act.batch():
        for child in page.children.defer("text"):
            child.parent_id = None if page.parent_id == child.id else page.parent_id
            act.save(child)
    with act.batch():
        for row in (*dependants, page):
            act.delete(row)
    return None


def _is_the_writers(row: Row) -> bool:
    return isinstance(row, Revision) or (isinstance(row, Step) and not row.hidden)


def _dependants(page: Page) -> Iterator[Row]:
    """Its secrets, steps and revisions, and what other features attach to a page."""
    for relation in Page._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is models.CASCADE:
            rows = relation.field.model._default_manager.filter(**{relation.field.name: page})
            yield from (row for row in rows if isinstance(row, Row))
