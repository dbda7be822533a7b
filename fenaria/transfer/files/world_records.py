"""What a file holds of the world: pages, with all that belongs to them, and pictures."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from campaigns.sessions.ledger.models import MOST_XP
from campaigns.world.models import (
    LONGEST_SECRET,
    LONGEST_STEP,
    LONGEST_TAG,
    LONGEST_TEXT,
    LONGEST_TITLE,
    MOST_TAGS,
    Kind,
    QuestState,
)
from campaigns.world.pictures import models as pictures
from campaigns.world.pictures.resizing import SIDES
from fenaria.transfer.files.fields import Id, Moment, Seats, with_mentions
from rules.records import Emblem, Key, Line, Money, Name, Record

MOST_ON_A_PAGE = 1000  # of any one thing. Undo can take a page past the limits of its forms

Title = Annotated[str, StringConstraints(max_length=LONGEST_TITLE)]
Tags = Annotated[
    tuple[Annotated[str, StringConstraints(max_length=LONGEST_TAG)], ...],
    Field(max_length=MOST_TAGS),
]
PageText = Annotated[str, with_mentions(LONGEST_TEXT)]
Size = Literal["small", "medium", "full"]
Side = Annotated[int, Field(ge=1, le=SIDES["full"])]
Few = Field(max_length=MOST_ON_A_PAGE)


class Revealable(Record):
    """`readers` are the seats that know it while it is hidden."""

    hidden: bool = True
    readers: Seats = ()


class SecretExport(Revealable):
    created: Moment
    text: Annotated[str, with_mentions(LONGEST_SECRET)]


class PageRevisionExport(Revealable):
    title: Title
    replaced: Moment
    replaced_by: Name = ""
    text: PageText = ""


class StepExport(Record):
    text: Annotated[str, StringConstraints(max_length=LONGEST_STEP)]
    done: bool = False
    hidden: bool = False
    created: Moment


class RewardItem(Record):
    """An entry of the library, or a one-off with only a name."""

    entry: Key = ""
    name: Name = ""
    quantity: Annotated[int, Field(ge=1, le=100_000)] = 1


class PageExport(Revealable):
    id: Id
    author_id: Id | None = None
    party_edits: bool = False
    kind: Kind = Kind.NOTE
    title: Annotated[Title, Field(min_length=1)]
    aliases: Tags = ()
    tags: Tags = ()
    parent_id: Id | None = None
    emblem: Annotated[Emblem, Field(max_length=40)] = ""
    picture_id: Id | None = None
    beast_id: Id | Literal[""] = ""
    created: Moment
    updated: Moment
    state: QuestState = QuestState.OPEN
    reward_xp: Annotated[int, Field(ge=0, le=MOST_XP)] = 0
    reward_money: Money = Decimal()
    reward_items: Annotated[tuple[RewardItem, ...], Few] = ()
    reward_shown: bool = False
    paid: bool = False
    text: PageText = ""
    secrets: Annotated[tuple[SecretExport, ...], Few] = ()
    steps: Annotated[tuple[StepExport, ...], Few] = ()
    revisions: Annotated[tuple[PageRevisionExport, ...], Few] = ()


class PictureExport(Record):
    """WebP. It has a smaller size only if it is larger than that."""

    id: Id
    author_id: Id | None = None
    title: Annotated[str, StringConstraints(max_length=pictures.LONGEST_TITLE)] = ""
    description: Annotated[str, StringConstraints(max_length=pictures.LONGEST_DESCRIPTION)] = ""
    hidden: bool = True
    is_map: bool = False
    width: Side
    height: Side
    created: Moment
    paths: Annotated[dict[Size, Line], Field(description="In a zip, where each size is.")] = {}
    images: Annotated[dict[Size, str], Field(description="Each size, in base64.")] = {}


class PinExport(Record):
    """Its place is in ten-thousandths of its map, from the left and from the top."""

    picture_id: Id
    page_id: Id | None = None
    author_id: Id | None = None
    label: Annotated[str, StringConstraints(max_length=pictures.LONGEST_LABEL)] = ""
    x: Annotated[int, Field(ge=0, le=pictures.STEPS)]
    y: Annotated[int, Field(ge=0, le=pictures.STEPS)]
    hidden: bool = False
    created: Moment
