"""Pins on a map."""

from dataclasses import asdict, dataclass

from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import Audience
from campaigns.journal.events import EventKind
from campaigns.world.models import Page
from campaigns.world.pictures.models import MOST_PINS, Pin
from campaigns.world.pictures.selectors import editable_pin, picture_for
from rules.field_specs import Difference
from rules.messages import Message, Refusal

# They name no page, since history would go on naming one that is hidden later.
PLACED = EventKind("world.pin_placed", "A pin was placed on {name}")
CHANGED = EventKind("world.pin_changed", "A pin was changed on {name}")
REMOVED = EventKind("world.pin_removed", "A pin was taken from {name}")


@dataclass(frozen=True)
class Place:
    """What a pin's form sets."""

    x: int
    y: int
    page_id: str | None = None
    label: str = ""
    hidden: bool = False


@action(Who.PLAYER)
def save_pin(act: Act, picture_id: str, place: Place, pin_id: str = "", version: str = "") -> str:
    member = act.member
    picture = picture_for(member, picture_id)
    if not picture.is_map:
        raise Refusal(Message("That picture is not a map, so it takes no pins."))
    page = Page.objects.visible_to(member).filter(id=place.page_id).first()
    if place.page_id and page is None:
        raise Refusal(Message("That page is gone. Choose another."), "page")
    if page is None and not place.label:
        raise Refusal(Message("Choose a page for the pin, or give it a label."), "page")
    author = None if member.is_referee else member
    pin = Pin(campaign=act.campaign, picture=picture, author=author, **asdict(place))
    pin.page = page
    if pin_id:
        _replace(act, editable_pin(member, picture, pin_id), pin, version)
        return pin_id
    if picture.pins.count() >= MOST_PINS:
        raise Refusal(Message("A map holds at most {n} pins.", n=MOST_PINS))
    act.save(pin)
    act.log_event(PLACED(name=picture.name), audience=pin.audience)
    return pin.id


def _replace(act: Act, pin: Pin, new: Pin, version: str) -> None:
    differences: list[Difference] = [
        (Message("Pin"), pin.name, new.name),
        (Message("Position"), pin.position, new.position),
    ]
    check_version(version, pin.place, new.place, lambda: differences)
    if pin.place == new.place:
        return
    saw_it: Audience = pin.audience
    pin.x, pin.y, pin.page, pin.label, pin.hidden = new.x, new.y, new.page, new.label, new.hidden
    act.save(pin)
    act.log_event(CHANGED(name=pin.picture.name), audience=saw_it | pin.audience)


@action(Who.PLAYER)
def delete_pin(act: Act, picture_id: str, pin_id: str) -> None:
    picture = picture_for(act.member, picture_id)
    pin = editable_pin(act.member, picture, pin_id)
    act.delete(pin)
    act.log_event(REMOVED(name=picture.name), audience=pin.audience)
