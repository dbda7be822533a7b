"""What a seat has written and been told follows it when two seats are joined, or parted again."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Q

from campaigns.journal.actions import Act
from campaigns.journal.audiences import read_by
from campaigns.models import Member
from campaigns.world.models import Draft, Page, Revealable, Revision, Secret
from campaigns.world.pictures.models import Picture, Pin


def known_by(seat: Member) -> list[str]:
    """The ids of its own pages, pictures and drafts, and of all that was revealed to it alone."""
    rows = (*_rows_of(seat), *_drawn_by(seat))
    return [*(row.id for row in rows), *seat.page_drafts.values_list("id", flat=True)]


def pass_world(
    act: Act,
    giver: Member,
    taker: Member,
    only: Collection[str] | None = None,
    shared: Collection[str] = (),
) -> None:
    """All of it, or `only` some ids. The giver goes on reading those that are `shared`."""
    with act.batch():
        for row in _rows_of(giver):
            if only is not None and row.id not in only:
                continue
            if giver.id in row.readers:
                staying = {giver.id} if row.id in shared else set()
                row.readers = sorted({*row.readers} - {giver.id} | {taker.id} | staying)
            if isinstance(row, Page) and row.author_id == giver.id:
                row.author = taker
            act.save(row)
        for drawn in _drawn_by(giver):
            if only is None or drawn.id in only:
                drawn.author = taker
                act.save(drawn)
    drafts = Draft.objects.filter(member=giver)
    (drafts if only is None else drafts.filter(id__in=only)).update(member=taker)


def written_since(seat: Member, moment: datetime) -> list[str]:
    """The ids of the pages, pictures and pins that it has added since."""
    own = (seat.pages.all(), seat.pictures.all(), seat.pins.all())
    return [
        id for rows in own for id in rows.filter(created__gt=moment).values_list("id", flat=True)
    ]


def _drawn_by(seat: Member) -> list[Picture | Pin]:
    return [*seat.pictures.all(), *seat.pins.all()]


def _rows_of(seat: Member) -> list[Revealable]:
    named, here = read_by(seat.id), seat.campaign_id
    return [
        *Page.objects.filter(named | Q(author=seat), campaign=here).defer("text"),
        *Secret.objects.filter(named, page__campaign=here).defer("text"),
        *Revision.objects.filter(named, page__campaign=here).defer("text"),
    ]
