"""What a thing has left: its own uses, and its ammunition."""

from typing import NamedTuple

from rules.bearers import Bearer
from rules.belongings import Belongings, Item
from rules.costs import Uses
from rules.gear import Equipment
from rules.library import Library
from rules.messages import Message, Plural, Text
from rules.table.bills import ATTACK

USES_LEFT = {
    "fight": Message("Uses this fight: {left} of {most}"),
    "rest": Message("Uses until a rest: {left} of {most}"),
    "session": Message("Uses this session: {left} of {most}"),
}


class Supply(NamedTuple):
    text: Text
    empty: bool


def supplies(
    item: Item, belongings: Belongings, library: Library, bearer: Bearer | None = None
) -> list[Supply]:
    """Without a bearer, as in the stash, only its uses. Nothing is said of a hidden entry."""
    entry = item.known_equipment(library)
    if entry is None:
        return []
    found = _uses(item, entry, bearer)
    for key in entry.ammunition if bearer and item.carried else ():
        left = belongings.count(key)
        found.append(Supply(Message("{name} × {n}", name=library.name(key), n=left), not left))
    return found


def _uses(item: Item, entry: Equipment, bearer: Bearer | None) -> list[Supply]:
    found = []
    for position, name, limit in _limits(entry):
        times = sum(u.times for u in item.used if (u.action, u.per) == (position, limit.per))
        most = _most(limit, bearer)
        if most is None and not times:
            continue
        text: Text = Plural("Used {n} time", "Used {n} times", times)
        if most is not None:
            text = Message(USES_LEFT[limit.per].text, left=max(0, most - times), most=most)
        if name:
            text = Message("{name}: {rule}", name=entry.wording(name), rule=text)
        found.append(Supply(text, most is not None and times >= most))
    return found


def _limits(entry: Equipment) -> list[tuple[int, str, Uses]]:
    """Each limit on uses, after the position and the name of its action."""
    costs = [(ATTACK, "", vars(entry).get("costs", ()))]
    costs += [(n, action.name, action.costs) for n, action in enumerate(entry.actions)]
    return [(n, name, e) for n, name, some in costs for e in some if isinstance(e, Uses)]


def _most(limit: Uses, bearer: Bearer | None) -> int | None:
    """How many uses a thing has. None if that depends on its holder, and it has none."""
    if bearer:
        return max(0, bearer.work_out(limit.amount).total)
    return limit.amount if isinstance(limit.amount, int) else None
