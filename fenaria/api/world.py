"""A campaign's pages and pictures, as the holder of a token may see them."""

import datetime
from decimal import Decimal
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from ninja import Router, Schema
from pydantic import Field

from campaigns import access
from campaigns.core.wording import render_message
from campaigns.library.selectors.entries import library_for
from campaigns.models import Member
from campaigns.world.mentions.reading import Reader
from campaigns.world.models import Kind, QuestState, Revision
from campaigns.world.pictures.models import Picture, Pin
from campaigns.world.pictures.responses import picture_response
from campaigns.world.selectors import page_for
from fenaria.api.paging import PageNumber, one_page
from fenaria.api.tokens import Bearer
from fenaria.transfer.files.exporting.world import SeenWorld

Json = dict[str, Any]

router = Router(tags=["World"], auth=Bearer())


class PageBrief(Schema):
    id: str
    title: str
    kind: Kind
    tags: list[str]
    aliases: list[str]
    parent: str | None
    hidden: bool
    updated: datetime.datetime


class Pages(Schema):
    pages: list[PageBrief]
    next_page: int | None


class Passage(Schema):
    text: str
    hidden: bool


class Step(Passage):
    done: bool


class RewardItem(Schema):
    name: str
    quantity: int


class Reward(Schema):
    xp: int
    money: Decimal
    items: list[RewardItem]
    paid: bool


class Quest(Schema):
    state: QuestState
    steps: list[Step]
    reward: Reward | None


class Mentioned(Schema):
    kind: str
    id: str
    title: str


class PageRevision(Schema):
    title: str
    text: str
    replaced: datetime.datetime
    replaced_by: str


class PageRevisions(Schema):
    revisions: list[PageRevision]


class WorldPage(PageBrief):
    text: str = Field(description="Markdown, with words in the place of mentions")
    cover: str | None = Field(description="A picture's id")
    pictures: list[str]
    mentions: list[Mentioned]
    secrets: list[Passage]
    quest: Quest | None


class MapPin(Schema):
    name: str
    page_id: str | None
    x: int = Field(description="From the left, in ten-thousandths of the map")
    y: int
    hidden: bool


class PictureBrief(Schema):
    id: str
    title: str
    description: str
    hidden: bool
    is_map: bool
    width: int
    height: int
    address: str
    pins: list[MapPin]


class Pictures(Schema):
    pictures: list[PictureBrief]
    next_page: int | None


@router.get("/{slug:campaign_id}/pages", response=Pages, url_name="pages", summary="List pages")
def pages(request: HttpRequest, campaign_id: str, page: PageNumber = 1) -> Json:
    """A hundred at a time, oldest first."""
    world = SeenWorld(access.member(request, campaign_id))
    columns = (name for name in PageBrief.model_fields if name != "parent")
    found, next_page = one_page(world.rows.values(*columns), page)
    briefs = [row | {"parent": world.outline.get(row["id"], ("", None))[1]} for row in found]
    return {"pages": briefs, "next_page": next_page}


@router.get(
    "/{slug:campaign_id}/pages/{slug:page_id}",
    response=WorldPage,
    url_name="page",
    summary="Read a page",
)
def page(request: HttpRequest, campaign_id: str, page_id: str) -> Json:
    """With the secrets, steps and reward that you know of."""
    member = access.member(request, campaign_id)
    shows_reward = page_for(member, page_id).shows_reward_to(member)
    (found,) = SeenWorld(member).pages(page_id)
    passages = [found, *found["secrets"], *found["steps"]]
    reader = Reader(member, (each["text"] for each in passages), in_page=True)
    for each in passages:
        each["text"] = reader.plain(each["text"])
    quest = found | {"reward": _reward(member, found) if shows_reward else None}
    mentioned = sorted(reader.targets.items())
    return found | {
        "parent": found["parent_id"],
        "cover": found["picture_id"],
        "pictures": sorted(reader.pictures),
        "mentions": [ref._asdict() | {"title": target.title} for ref, target in mentioned],
        "quest": quest if found["kind"] == Kind.QUEST else None,
    }


@router.get(
    "/{slug:campaign_id}/pages/{slug:page_id}/revisions",
    response=PageRevisions,
    url_name="page_revisions",
    summary="List a page's revisions",
)
def revisions(request: HttpRequest, campaign_id: str, page_id: str) -> Json:
    """How it read before each edit, newest first: those that you could read at the time."""
    member = access.member(request, campaign_id)
    found = list(Revision.objects.visible_to(member).filter(page=page_for(member, page_id)))
    reader = Reader(member, (each.text for each in found))
    for each in found:
        each.text = reader.plain(each.text)
    return {"revisions": found}


def _reward(member: Member, page: Json) -> Reward:
    library, items = library_for(member), []
    for item in page["reward_items"]:
        name = (
            render_message(entry.title) if (entry := library.get(item["entry"])) else item["name"]
        )
        items.append(RewardItem(name=name, quantity=item["quantity"]))
    return Reward(xp=page["reward_xp"], money=page["reward_money"], items=items, paid=page["paid"])


@router.get(
    "/{slug:campaign_id}/pictures", response=Pictures, url_name="pictures", summary="List pictures"
)
def pictures(request: HttpRequest, campaign_id: str, page: PageNumber = 1) -> Json:
    """A hundred at a time, oldest first. A map comes with its pins."""
    member = access.member(request, campaign_id)
    rows = Picture.objects.visible_to(member).order_by("created", "id").values()
    found, next_page = one_page(rows, page)
    briefs: dict[str, Json] = {row["id"]: {**row, "pins": []} for row in found}
    for id, brief in briefs.items():
        brief["address"] = reverse("api:picture", args=[campaign_id, id])
    pins = Pin.objects.visible_to(member).filter(picture__in=briefs).order_by("created", "id")
    for pin in pins.select_related("page").defer("page__text"):
        briefs[pin.picture_id]["pins"].append(pin)
    return {"pictures": list(briefs.values()), "next_page": next_page}


@router.get(
    "/{slug:campaign_id}/pictures/{slug:picture_id}", url_name="picture", summary="Fetch a picture"
)
def picture(request: HttpRequest, campaign_id: str, picture_id: str) -> HttpResponse:
    """The answer is WebP, and not JSON."""
    return picture_response(access.member(request, campaign_id), picture_id)
