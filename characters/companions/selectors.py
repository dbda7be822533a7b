from typing import Any, NamedTuple

from campaigns.core.faces import Face, colour_for, entry_emblem
from rules.companions import called, is_mount
from rules.kinds import BaseCompanion
from rules.messages import Text
from rules.system import AnySheet
from rules.vitals import Owned


class CompanionRow(NamedTuple):
    owned: Owned[Any]
    name: Text
    entry: BaseCompanion | None  # None while it is hidden: it goes on working, undescribed
    face: Face
    is_mount: bool


def companion_rows(sheet: AnySheet) -> list[CompanionRow]:
    rows, library = [], sheet.library
    for owned in sheet.state.companions:
        entry = library.find(owned.entry, BaseCompanion)
        known = entry if entry and not entry.hidden else None
        face = Face(entry_emblem(known) if known else "paw-print", colour_for(owned.id))
        rows.append(
            CompanionRow(owned, called(owned, library), known, face, is_mount(owned, library))
        )
    return rows
