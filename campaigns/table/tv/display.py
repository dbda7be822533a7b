"""What a TV shows of the table: as little as can be read from across a room."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from campaigns.models import Member
from campaigns.table.cards import Card, card_of
from campaigns.table.overlays import scene_to_show
from campaigns.table.prompts import prompts_of
from campaigns.table.tv.feed import feed_of
from rules.table.actors import Actor

MOST_FACES = 10


class Figure(NamedTuple):
    card: Card
    up: bool
    acting: bool
    sheet: Any  # a character's, and otherwise None


def display(request: HttpRequest, seat: Member, key: str) -> dict[str, Any]:
    scene = scene_to_show(seat)
    acting = scene.acting

    def figure(actor: Actor) -> Figure:
        character = scene.characters.get(actor.id)
        card = card_of(scene, actor, with_offers=False)
        return Figure(card, actor.up, actor is acting, character and character.sheet)

    order = [figure(each) for each in scene.turn_order]
    return {
        "seat": seat,
        "tv_key": key,
        "campaign": seat.campaign,
        "round": scene.round,
        "winners": scene.winners,
        "acting": acting and figure(acting),
        "order": around_the_turn(order),
        "out_of_sight": max(0, len(order) - MOST_FACES),
        "waiting": prompts_of(request, scene),
        "feed": feed_of(scene),
        "party": [figure(each) for each in scene.present],
        # A portrait's usual address needs a seat.
        "portraits": {
            each.face.portrait: reverse("tv_portrait", args=[key, each.portrait])
            for each in scene.characters.values()
            if each.portrait
        },
    }


def around_the_turn(order: Sequence[Figure]) -> Sequence[Figure]:
    """The part of a long order to show: whoever is acting, two before, and the rest after."""
    now = next((place for place, each in enumerate(order) if each.acting), 0)
    first = max(0, min(now - 2, len(order) - MOST_FACES))
    return order[first : first + MOST_FACES]
