"""What a TV shows of the table: as little as can be read from across a room."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from campaigns.models import Member
from campaigns.table.cards import Card, card_of
from campaigns.table.overlays import scene_to_show
from campaigns.table.prompts import prompts_of
from campaigns.table.results import TONES, VERDICTS, Entry, entries_of
from campaigns.table.selectors import table_log
from rules.messages import Text, from_json
from rules.table.actors import Actor

MOST_FACES = 10
MOST_ROLLS = 6  # of one move, as when a group rolls
MOST_LINES = 8


class Figure(NamedTuple):
    card: Card
    up: bool
    acting: bool
    sheet: Any  # a character's, and otherwise None


class Throw(NamedTuple):
    entry: Entry
    verdict: Text
    tone: str


def display(request: HttpRequest, seat: Member, key: str) -> dict[str, Any]:
    scene = scene_to_show(seat)
    acting = scene.acting

    def figure(actor: Actor) -> Figure:
        character = scene.characters.get(actor.id)
        card = card_of(scene, actor, with_offers=False)
        return Figure(card, actor.up, actor is acting, character and character.sheet)

    order = [figure(each) for each in scene.turn_order]
    log = entries_of(table_log(seat), scene.characters)
    standing = [each for each in log if not (each.line.undone or each.line.is_reversal)]
    rolls = last_rolls(standing)
    rolled = {each.entry.line.id for each in rolls}
    feed = [each for each in standing if each.weight != "slight" and each.line.id not in rolled]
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
        "rolls": rolls,
        "feed": feed[:MOST_LINES],
        "party": [figure(each) for each in scene.present],
        # A portrait's usual address needs a seat.
        "portraits": {
            each.face.portrait: reverse("tv_portrait", args=[key, each.portrait])
            for each in scene.characters.values()
            if each.portrait
        },
    }


def around_the_turn(order: Sequence[Figure]) -> Sequence[Figure]:
    """Of a long order, whoever is acting, with two before them and the rest after."""
    now = next((place for place, each in enumerate(order) if each.acting), 0)
    first = max(0, min(now - 2, len(order) - MOST_FACES))
    return order[first : first + MOST_FACES]


def last_rolls(entries: Sequence[Entry]) -> list[Throw]:
    """Those of the latest move that rolled, in the order in which they fell.

    An NPC's roll counts too, though it comes without its dice.
    """
    rolled = [each for each in entries if each.dice or each.line.data.get("outcome")]
    latest = [each for each in rolled if each.line.action == rolled[0].line.action]
    return [_throw(each) for each in reversed(latest)][:MOST_ROLLS]


def _throw(entry: Entry) -> Throw:
    data = entry.line.data
    outcome = str(data.get("outcome"))
    if entry.number is not None:
        return Throw(entry, str(entry.number), entry.tone)
    verdict = from_json(data.get("verdict")) or VERDICTS.get(outcome, "")
    return Throw(entry, verdict, TONES.get(outcome, ""))
