"""Owning companions, and riding one."""

from typing import Any

from rules.kinds import BaseCompanion
from rules.library import Library
from rules.messages import Message, Refusal, Text
from rules.sheets import BaseState
from rules.system import AnySheet
from rules.vitals import Owned


def find_companion(state: BaseState, owned_id: str) -> Owned[Any]:
    for owned in state.companions:
        if owned.id == owned_id:
            return owned
    raise Refusal(Message("That companion is no longer here."))


def called(owned: Owned[Any], library: Library) -> Text:
    return owned.name or library.name(owned.entry)


def is_mount(owned: Owned[Any], library: Library) -> bool:
    entry = library.find(owned.entry, BaseCompanion)
    return entry is not None and entry.serves == "mount"


def riding(sheet: AnySheet, owned_id: str, *, ridden: bool) -> list[Owned[Any]]:
    """The companions after getting on one or off it. Nobody rides two at once."""
    mount, companions = find_companion(sheet.state, owned_id), sheet.state.companions
    if not ridden:
        return [each.replace(ridden=False) if each is mount else each for each in companions]
    name = called(mount, sheet.library)
    if not is_mount(mount, sheet.library):
        raise Refusal(Message("{name} cannot be ridden.", name=name))
    if not (mount.vitals.up and sheet.state.up):
        raise Refusal(Message("To ride {name}, you must both be on your feet.", name=name))
    return [each.replace(ridden=each is mount) for each in companions]
