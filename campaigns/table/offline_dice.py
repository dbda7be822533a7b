"""Faces that a browser threw with no signal. They count as thrown, and the log says so."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.table.scene import AnyScene
from rules.messages import Message, Refusal, sentences

THROWN_OFFLINE = Message("Thrown offline, by the browser")
AS_SENT = re.compile(r"d([0-9]{1,3})((?: [0-9]{1,3}){1,100})")


class OfflineDice(NamedTuple):
    sides: int
    faces: tuple[int, ...]


class OfflineDiceField(forms.Field):
    """`static/js/dice.js` sends the kind of die, and then each face: "d6 2 5"."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> OfflineDice | None:
        if not value:
            return None
        if found := AS_SENT.fullmatch(value):
            dice = OfflineDice(int(found[1]), tuple(map(int, found[2].split())))
            if all(1 <= face <= dice.sides for face in dice.faces):
                return dice
        raise forms.ValidationError(_("The dice that were thrown offline cannot be read."))


@contextmanager
def thrown_offline(scene: AnyScene, dice: OfflineDice | None) -> Iterator[None]:
    """The roll that is made within takes these faces, or is refused if it needs other dice."""
    if dice is None:
        yield
        return
    unused, app_throws, earlier = [dice], scene.table.thrower, len(scene.events)

    def throw(number: int, sides: int) -> tuple[int, ...]:
        if unused and (number, sides) == (len(dice.faces), dice.sides):
            return unused.pop().faces
        return tuple(app_throws(number, sides))

    scene.table.thrower = throw
    yield
    scene.table.thrower = app_throws
    if unused:
        named = f"{len(dice.faces)}d{dice.sides}"
        raise Refusal(Message("This roll no longer takes {dice}. Roll it again.", dice=named))
    scene.log_happenings()
    for place, event in enumerate(scene.events[earlier:], earlier):
        if event.sentence.kind.topic == "roll":
            scene.events[place] = event._replace(
                detail=sentences([each for each in (event.detail, THROWN_OFFLINE) if each]),
                referee_detail=event.referee_detail
                and sentences([event.referee_detail, THROWN_OFFLINE]),
            )
            break
