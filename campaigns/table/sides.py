"""Who takes part in a test that a referee sets, and who opposes them."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.core.faces import Face
from campaigns.rows import new_id
from campaigns.table.models import MOST_NPCS, Lineup
from campaigns.table.scene import A, BaseScene
from rules.messages import Message, Refusal, Text
from rules.npcs import next_numbers, numbered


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
    """For a referee who is choosing the sides."""

    candidates: list[Candidate]
    of_extras: list[Text]  # the odds of each NPC in the first side's lineup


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
