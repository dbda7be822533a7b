"""The results of a test that several made, or that was opposed, shown together."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from campaigns.core.faces import Face
from campaigns.journal.selectors import Line
from campaigns.models import FIGHT, ROLLS, Campaign
from campaigns.shared_reads import shared_until_changed
from campaigns.table.models import Roll, Stage
from campaigns.table.readings import Reading
from campaigns.table.scene import NAMELESS, UNSEEN, AnyScene
from campaigns.table.selectors import shown_in_groups
from characters.models import Character
from rules.memo import Memo
from rules.messages import Message, Plural, Text, all_of
from rules.table.actors import Actor
from rules.table.opposed import standing

MOST_SHOWN = 3
FIGHT_EDGES = ("play.fight_began", "play.fight_ended")
VERDICTS = {
    "success": Message("Success"),
    "failure": Message("Failure"),
    "tie": Message("Tie: the referee decides"),
}
WAITING, ROLLED = Message("Yet to roll"), Message("Has rolled")


class Entrant(NamedTuple):
    """One roller. Dice and working are there only for whoever may know its numbers."""

    name: Text
    face: Face
    waits: bool
    verdict: Text
    outcome: str
    dice: Sequence[tuple[int, int]]
    working: Text
    tied: bool = False  # with somebody on the other side


class Group(NamedTuple):
    id: str
    title: Text
    first: list[Entrant]
    against: list[Entrant]  # empty unless it is opposed
    secret: bool  # some of it is
    rolls: list[str]  # their ids

    @property
    def version(self) -> Hashable:
        entrants = (each._replace(dice=tuple(each.dice)) for each in (*self.first, *self.against))
        return self.id, self.title, self.secret, len(self.first), *entrants

    @property
    def waiting(self) -> int:
        return sum(each.waits for each in (*self.first, *self.against))

    @property
    def tied(self) -> list[Text]:
        """The names on each side of a tie that waits for the referee, the first side's first."""
        sides = ([each.name for each in side if each.tied] for side in (self.first, self.against))
        return [] if self.waiting else [all_of(names[:MOST_SHOWN]) for names in sides if names]

    @property
    def summary(self) -> Text:
        everyone = (*self.first, *self.against)
        if self.waiting:
            return Plural("{n} has yet to roll", "{n} have yet to roll", self.waiting)
        if self.against:
            if winners := [each.name for each in everyone if each.outcome == "success"]:
                names = all_of(winners)
                return Plural("{names} wins", "{names} win", len(winners), names=names)
            return VERDICTS["tie"]
        if len(everyone) == 1:
            return Message("{name}: {reason}", name=everyone[0].name, reason=everyone[0].verdict)
        if not any(each.outcome for each in everyone):
            return Plural("{n} has rolled", "{n} have rolled", len(everyone))
        passed = sum(each.outcome == "success" for each in everyone)
        return Plural("{n} of {most} succeeds", "{n} of {most} succeed", passed, most=len(everyone))


class Counted(NamedTuple):
    row: Roll
    roller: Actor
    reading: Reading


def shown_groups(scene: AnyScene, log: Iterable[Line]) -> list[Group]:
    """The groups that wait for a roll, and the newest in the log, unless a fight has since begun or
    ended.
    """
    ids = [row.group for row in reversed(scene.rolls) if row.group and row.stage != Stage.ROLLED]
    for line in (each for each in log if not each.undone):
        if line.kind in FIGHT_EDGES:
            break
        if isinstance(newest := line.data.get("group"), str) and newest.isalnum():
            ids.append(newest)
            break
    if not (shown := tuple(dict.fromkeys(ids))[:MOST_SHOWN]):
        return []
    key = scene.member.is_referee, shown
    return _groups_memo(scene.member.campaign).get(key, lambda: groups_of(scene, shown))


@shared_until_changed(ROLLS, FIGHT, Character)
def _groups_memo(campaign: Campaign) -> Memo[list[Group]]:
    """All players see the same groups, and so do all referees."""
    return Memo(8)


def groups_of(scene: AnyScene, ids: Sequence[str]) -> list[Group]:
    """The groups with these ids, as the member may see them."""
    rows = shown_in_groups(scene.member.campaign, *ids)
    public = not scene.member.is_referee
    found = (group_of(scene, [r for r in rows if r.group == each], public=public) for each in ids)
    return [each for each in found if each]


def group_of(scene: AnyScene, rows: Iterable[Roll], *, public: bool) -> Group | None:
    """`rows` come oldest first. None if there is no more to show than one roller's own result."""
    latest = {row.who: row for row in rows if not (public and row.secret)}
    counted = [
        Counted(row, roller, scene.reading(row))
        for row in latest.values()
        if (roller := scene.roller_of(row))
    ]
    if len(counted) < 2 and not any(each.row.extra for each in counted):
        return None
    if None not in (rulings := {each.row.first_wins_ties for each in counted}):
        ruling = rulings.pop()  # which lapses once anybody rolls again
        counted = [e._replace(reading=e.reading._replace(first_wins_ties=ruling)) for e in counted]
    places = {who: place for place, who in enumerate(scene.fighters)}
    counted.sort(
        key=lambda e: (places.get(e.row.who, len(places)), (e.row.extra or {}).get("number", 0))
    )
    first = [each for each in counted if not each.row.opposing]
    against = [each for each in counted if each.row.opposing]
    if not first:
        first, against = against, []

    def knows(each: Counted) -> bool:
        return not public or scene.seen(each.roller) == "revealed"

    def entrants(side: list[Counted], others: list[Counted]) -> list[Entrant]:
        return [_entrant(scene, each, others, public=public, known=knows(each)) for each in side]

    title = first[0].reading.title if any(map(knows, first)) else first[0].reading.tested
    if against:
        title = Message("{test}, opposed", test=title)
    secret, ids = any(each.row.secret for each in counted), [each.row.id for each in counted]
    group = counted[0].row.group
    return Group(group, title, entrants(first, against), entrants(against, first), secret, ids)


def _entrant(
    scene: AnyScene, it: Counted, others: Sequence[Counted], *, public: bool, known: bool
) -> Entrant:
    row, roller, reading = it
    unseen = public and scene.is_hidden(roller)
    name, face = (UNSEEN, NAMELESS) if unseen else (scene.name(roller), scene.face(roller))
    if row.stage == Stage.CALLED:
        return Entrant(name, face, True, WAITING, "", (), "")
    outcome, tied = reading.outcome, False
    verdict = reading.verdict if known else VERDICTS.get(outcome, ROLLED)
    if others and all(each.row.stage != Stage.CALLED for each in others):
        wins_ties = (
            None if reading.first_wins_ties is None else (reading.first_wins_ties != row.opposing)
        )
        fared = standing(reading.rank, [each.reading.rank for each in others], wins_ties=wins_ties)
        verdict, outcome, tied = fared.describe(), fared.outcome, bool(fared.tied)
    elif others:
        verdict, outcome = ROLLED, ""
    dice, working = (reading.dice, reading.working) if known else ((), "")
    return Entrant(name, face, False, verdict, outcome, dice, working, tied)
