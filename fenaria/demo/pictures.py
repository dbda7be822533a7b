"""Each demo's map, with a pin for each of its places."""

from functools import cache
from pathlib import Path

from campaigns.core.wording import render_message
from campaigns.journal.actions import Act, Who, action
from campaigns.models import Member
from campaigns.world.models import Kind
from campaigns.world.pictures.resizing import Encoded
from campaigns.world.pictures.services.pictures import add_picture
from campaigns.world.pictures.services.pins import Place, save_pin
from rules.messages import Message

MAPS = Path(__file__).with_name("maps")  # by system, encoded already so that a demo is quick
WIDTH, HEIGHT = 1280, 854
LANDMARKS = ((2200, 6300), (5300, 4000), (8000, 4600), (3300, 4300), (3500, 8700))
CAMP = (5800, 1400)


def add_map(referee: Member) -> None:
    if encoded := _map_of(referee.campaign.system_key):
        _add_map(referee, encoded)


@action(Who.REFEREE)
def _add_map(act: Act, encoded: Encoded) -> None:
    title = render_message(Message("The country round about"))
    shows = render_message(Message("A drawn map of a coast, with woods, peaks and a road."))
    drawn = add_picture(act, encoded, title, shows, is_map=True, hidden=False)
    places = act.campaign.pages.filter(kind=Kind.PLACE).order_by("created", "title")
    for page_id, (x, y) in zip(places.values_list("id", flat=True), LANDMARKS, strict=False):
        save_pin(act, drawn, Place(x, y, page_id))
    save_pin(act, drawn, Place(*CAMP, label=render_message(Message("Our camp"))))


@cache
def _map_of(system_key: str) -> Encoded | None:
    full, small = MAPS / f"{system_key}.webp", MAPS / f"{system_key}-small.webp"
    return (
        Encoded(WIDTH, HEIGHT, small.read_bytes(), b"", full.read_bytes())
        if full.exists()
        else None
    )
