"""The table's talk, and its random tables."""

import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import Field

from campaigns import access
from campaigns.core.wording import render_message
from campaigns.library.selectors.entries import library_for
from campaigns.table.talk.models import ChatMessage, Kind, Voice
from campaigns.table.talk.selectors import drawable_tables
from campaigns.world.mentions.reading import Reader
from fenaria.api.paging import PageNumber, one_page
from fenaria.api.tokens import Bearer
from rules.amounts import words

Json = dict[str, Any]

router = Router(tags=["Talk"], auth=Bearer())


class Said(Schema):
    id: str
    at: datetime.datetime
    kind: Kind
    author_name: str
    voice: Voice
    speaker: str
    text: str
    secret: bool
    whisper: bool
    withdrawn: bool = Field(description="A roll or a draw that its player has deleted")
    amount: str
    dice: list[list[int]] = Field(description="The face and the sides of each")
    total: int | None
    table: str


class Talk(Schema):
    messages: list[Said]
    next_page: int | None


class TableResult(Schema):
    first: int
    last: int
    text: str


class RandomTable(Schema):
    key: str
    name: str
    dice: str
    hidden: bool
    results: list[TableResult]


@router.get("/{slug:campaign_id}/talk", response=Talk, url_name="talk", summary="Read the talk")
def talk(request: HttpRequest, campaign_id: str, page: PageNumber = 1) -> Json:
    """A hundred messages at a time, newest first. Only your own whispers are among them."""
    member = access.member(request, campaign_id)
    found, next_page = one_page(ChatMessage.objects.visible_to(member).newest_first(), page)
    reader, library = Reader(member, (each.text for each in found)), library_for(member)
    for each in found:
        each.text = reader.plain(each.text)
        each.amount = each.amount and render_message(words(each.amount, library))
    return {"messages": found, "next_page": next_page}


@router.get(
    "/{slug:campaign_id}/tables",
    response=list[RandomTable],
    url_name="tables",
    summary="Read the random tables",
)
def tables(request: HttpRequest, campaign_id: str) -> list[Json]:
    member = access.member(request, campaign_id)
    library = library_for(member)
    return [
        {
            "key": table.key,
            "name": render_message(table.title),
            "dice": table.dice,
            "hidden": table.hidden,
            "results": [
                TableResult(first=first, last=last, text=render_message(result.words(library)))
                for first, last, result in table.ranges()
            ],
        }
        for table in drawable_tables(member)
    ]
