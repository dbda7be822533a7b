"""Show on the table: one page or picture at a time, on every phone and the TV."""

from django.utils import timezone

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.rows import Row
from campaigns.world.pictures.selectors import picture_for
from campaigns.world.selectors import page_for
from campaigns.world.services.pages import reveal_page

SHOWN = EventKind("world.shown", "Shown on the table: {name}")
SHOWN_UNNAMED = EventKind("world.picture_shown", "A picture was shown on the table")
TAKEN_OFF = EventKind("world.taken_off", "What was shown was taken off the table")


@action(Who.REFEREE)
def show_page(act: Act, page_id: str) -> None:
    """A hidden page is revealed by this. Its secrets are not."""
    page = page_for(act.member, page_id)
    reveal_page(act, page.id)
    _put_on(act, page)
    act.log_event(SHOWN(name=page.title), subject=page.id)


@action(Who.REFEREE)
def show_picture(act: Act, picture_id: str) -> None:
    """A hidden picture stays hidden: everyone sees it for now, but not its title or pins."""
    picture = picture_for(act.member, picture_id)
    _put_on(act, picture)
    act.log_event(
        SHOWN(name=picture.title) if picture.title and not picture.hidden else SHOWN_UNNAMED()
    )


@action(Who.REFEREE)
def stop_showing(act: Act, shown_id: str) -> None:
    """Take something off the table.

    The caller names it, so that a late tap leaves whatever was shown since.
    """
    if shown_id and act.campaign.shown == shown_id:
        _put_on(act, None)
        act.log_event(TAKEN_OFF())


def take_off(act: Act, row: Row) -> None:
    """Take it off the table if it is shown there, since it is being hidden or deleted."""
    if act.campaign.shown == row.id:
        _put_on(act, None)
        act.refresh_pages()


def _put_on(act: Act, row: Row | None) -> None:
    act.campaign.shown = row.id if row else ""
    act.campaign.shown_at = timezone.now() if row else None
    act.save(act.campaign)
