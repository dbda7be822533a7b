"""Adding, describing, hiding and deleting pictures."""

from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import EVERYONE
from campaigns.journal.events import EventKind
from campaigns.world.models import Page
from campaigns.world.pictures.models import MOST_PICTURES, Picture
from campaigns.world.pictures.resizing import Encoded
from campaigns.world.pictures.selectors import editable_picture, picture_for
from campaigns.world.pictures.services.showing import take_off
from campaigns.world.pictures.services.storing import drop_deleted, new_picture
from campaigns.world.selectors import editable_page
from rules.field_specs import Difference
from rules.messages import Message, Refusal

ADDED = EventKind("world.picture_added", "A picture was added: {name}")
CHANGED = EventKind("world.picture_changed", "A picture's details were changed: {name}")
REVEALED = EventKind("world.picture_revealed", "A picture was revealed: {name}")
HIDDEN = EventKind("world.picture_hidden", "A picture was hidden: {name}")
DELETED = EventKind("world.picture_deleted", "A picture was deleted: {name}")
PAGE_PICTURED = EventKind("world.page_pictured", "The picture of {title} was changed")


def store_picture(act: Act, encoded: Encoded, **fields: object) -> Picture:
    if act.campaign.pictures.count() >= MOST_PICTURES:
        raise Refusal(Message("A campaign holds at most {n} pictures.", n=MOST_PICTURES))
    author = None if act.member.is_referee else act.member
    picture = new_picture(act.campaign, encoded, author=author, **fields)
    act.save(picture)
    return picture


@action(Who.PLAYER)
def add_picture(
    act: Act,
    encoded: Encoded,
    title: str = "",
    description: str = "",
    *,
    is_map: bool = False,
    hidden: bool = True,
) -> str:
    picture = store_picture(
        act, encoded, title=title, description=description, is_map=is_map, hidden=hidden
    )
    act.log_event(ADDED(name=picture.name), audience=picture.audience)
    return picture.id


@action(Who.PLAYER)
def edit_picture(
    act: Act, picture_id: str, title: str, description: str, version: str, *, is_map: bool
) -> None:
    picture = editable_picture(act.member, picture_id)
    stored = picture.details
    picture.title, picture.description, picture.is_map = title, description, is_map
    differences: list[Difference] = [
        (Message("Title"), stored["title"], title),
        (Message("What it shows"), stored["description"], description),
    ]
    check_version(version, stored, picture.details, lambda: differences)
    if picture.details != stored:
        act.save(picture)
        act.log_event(CHANGED(name=picture.name), audience=picture.audience)


@action(Who.PLAYER)
def set_picture_hidden(act: Act, picture_id: str, *, hidden: bool) -> None:
    picture = editable_picture(act.member, picture_id)
    if picture.hidden == hidden:
        return
    picture.hidden = hidden
    act.save(picture)
    if hidden:
        take_off(act, picture)
        act.refresh_pages()
        act.log_event(HIDDEN(name=picture.name), audience=picture.audience)
    else:
        act.log_event(REVEALED(name=picture.name), audience=EVERYONE)


@action(Who.PLAYER, while_read_only=True)  # it is a way back under the quota
def delete_picture(act: Act, picture_id: str) -> None:
    if act.campaign.archived:
        raise Refusal(Message("This campaign is archived, so nothing in it changes."))
    picture = editable_picture(act.member, picture_id)
    take_off(act, picture)
    with act.batch():
        for pin in picture.pins.all():
            act.delete(pin)
        for page in picture.pages.all():
            page.picture = None
            act.save(page)
            if not page.hidden:
                act.refresh_pages()
    act.delete(picture)
    act.log_event(DELETED(name=picture.name), audience=picture.audience)
    if act.campaign.over_quota:
        drop_deleted(act.campaign)


@action(Who.PLAYER)
def set_page_picture(act: Act, page_id: str, picture_id: str) -> None:
    """Whoever reads the page then sees it. With no `picture_id`, the page shows its emblem."""
    page = editable_page(act.member, page_id)
    if (page.picture_id or "") != picture_id:
        _give(act, page, picture_for(act.member, picture_id) if picture_id else None)


@action(Who.PLAYER)
def upload_page_picture(act: Act, page_id: str, encoded: Encoded, description: str = "") -> None:
    """Give a page a picture.

    That is hidden in the gallery, so that it has no wider audience than its page.
    """
    page = editable_page(act.member, page_id)
    _give(act, page, store_picture(act, encoded, title=page.title, description=description))


def _give(act: Act, page: Page, picture: Picture | None) -> None:
    page.picture = picture
    act.save(page)
    act.log_event(PAGE_PICTURED(title=page.title), subject=page.id, audience=page.audience)
