"""A test that a referee sets, in any game: what can be tested, by whom, and against whom."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from campaigns.core.faces import Face
from campaigns.rows import new_id
from campaigns.table.models import MOST_NPCS, Lineup
from campaigns.table.scene import A, AnyScene, BaseScene
from rules.kinds import BaseValue
from rules.messages import Message, Refusal, Text, percent
from rules.npcs import next_numbers, numbered
from rules.table.opposed import Spread, chance_to_win

How = Literal["call", "roll", "secret"]  # ask the players, roll for them, or roll in secret
WAYS = get_args(How)


class Side(NamedTuple):
    who: Sequence[str] = ()  # those at the table: characters, companions and the fight's NPCs
    lineup: Lineup = ()  # NPCs who are there for this test alone

    def __bool__(self) -> bool:
        return bool(self.who or self.lineup)


NOBODY = Side()


class Candidate(NamedTuple):
    id: str
    name: Text
    face: Face
    odds: list[Text]


class Chances(NamedTuple):
    """Everyone's odds, shown to a referee who is choosing the sides of a test."""

    candidates: list[Candidate]
    of_extras: list[Text]  # the odds of each NPC in the first side's lineup

    @property
    def version(self) -> Hashable:
        return *(
            (each.id, each.name, each.face, *each.odds) for each in self.candidates
        ), *self.of_extras


def chances_of(scene: BaseScene[A], first: list[A], odds: Callable[[A], list[Text]]) -> Chances:
    """The `odds` of everyone who is here, and of the NPCs that the first side brings."""
    here = (each for each in scene.fighters.values() if not each.is_away)
    extra = next((each for each in first if each.id in scene.extras), None)
    return Chances(
        [Candidate(each.id, scene.name(each), scene.face(each), odds(each)) for each in here],
        odds(extra) if extra else [],
    )


def winning_odds(mine: Spread, others: Iterable[Spread], *, wins_ties: bool | None) -> Message:
    chance = chance_to_win(mine, others, wins_ties=wins_ties)
    return Message("{chance} to win", chance=percent(chance))


def tests_at(scene: AnyScene) -> list[str]:
    """The keys of all that the member may call for: the book's tests, and invented values."""
    invented = (each for each in scene.library.of(BaseValue) if each.status == "active")
    known = (each for each in invented if each.is_tested and scene.may_read(hidden=each.hidden))
    return [*scene.system.book.tests, *(each.key for each in known)]


def tests_of(scene: BaseScene[A], roller: A) -> list[str]:
    """The keys of what this roller can be tested on, as far as the member knows."""
    book, library = scene.system.book.tests, scene.library
    return [k for k in roller.bearer.tests if k in book or scene.may_read(hidden=library[k].hidden)]


def check_real_dice(dice: object, rolling_now: int) -> None:
    """Real dice can stand for one roll, and not for one that is only called for."""
    if dice and not rolling_now:
        raise Refusal(Message("To use these dice, press Roll or In secret."), "dice")
    if dice and rolling_now > 1:
        raise Refusal(Message("Real dice are for one roll: choose whose it is."), "dice")


def rollers_of(scene: BaseScene[A], first: Side, against: Side = NOBODY) -> tuple[list[A], list[A]]:
    """If nobody is named for the first side, it is whoever is here tonight and on their feet."""
    if sum(count for side in (first, against) for _, count in side.lineup) > MOST_NPCS:
        raise Refusal(Message("At most {n} NPCs can be tested at once.", n=MOST_NPCS), "count")
    ours, theirs = _gather(scene, first), _gather(scene, against)
    if not first:
        ours = [each for each in scene.present if each.up and each not in theirs]
    for both in (each for each in ours if each in theirs):
        raise Refusal(Message("{name} cannot be on both sides.", name=scene.name(both)), "against")
    return ours, theirs


def _gather(scene: BaseScene[A], side: Side) -> list[A]:
    found = [scene.find(each) for each in dict.fromkeys(side.who)]
    for npc, count in side.lineup:
        taken = [numbered(each.npc.name, n) for each, n in scene.extras.values()]
        numbers = next_numbers(npc.name, count, taken)
        found += [scene.add_extra(new_id(), npc.replace(notes=""), n) for n in numbers]
    return found
