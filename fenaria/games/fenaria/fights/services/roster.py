"""The referee's services for a fight's NPCs, its order, and who is held."""

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.rows import new_id
from campaigns.table.models import MOST_NPCS, Lineup
from campaigns.table.services.fights import ensure_fight, log_joining
from campaigns.table.services.scenes import playing
from fenaria.games.fenaria.scene import Foe, Scene
from rules.fenaria.fighters import RESTRAINTS, Restraint
from rules.messages import Message, Refusal
from rules.npcs import Seen

RESTRAINED = EventKind("play.restrained", "{name} is {standing}")
MOVED_UP = EventKind("play.moved_up", "{name} moves up the order")
CUT_IN = EventKind("play.cut_in", "{name} acts now")


@action(Who.REFEREE)
def add_npcs(act: Act, lineup: Lineup, *, hidden: bool = False) -> None:
    """If there is no fight yet, one starts with whoever is here tonight."""
    with playing(act, Scene) as scene:
        if len(scene.foes) + sum(count for _, count in lineup) > MOST_NPCS:
            raise Refusal(Message("A fight holds at most {n} NPCs.", n=MOST_NPCS), "count")
        ensure_fight(scene)
        seen: Seen = "hidden" if hidden else "shown"
        added = []
        for npc, count in lineup:
            for number in scene.next_numbers(npc.name, count, known=not hidden):
                added.append(scene.add_foe(new_id(), Foe(npc=npc, number=number, seen=seen)))
                scene.table.join(added[-1])
        if added:
            log_joining(scene, added)


@action(Who.REFEREE)
def restrain(act: Act, who: str, restraint: Restraint) -> None:
    with playing(act, Scene) as scene:
        fighter = scene.find_in_fight(who).turn_taker
        if fighter.stance.restraint != restraint:
            scene.under_way().restrain(fighter, restraint)
            scene.log(RESTRAINED(name=scene.name(fighter), standing=RESTRAINTS[restraint]), fighter)


@action(Who.REFEREE)
def move_up(act: Act, who: str) -> None:
    """Ahead of whoever has the same Movement, for the rest of the fight."""
    with playing(act, Scene) as scene:
        fighter = scene.find_in_fight(who).turn_taker
        scene.under_way().move_up(fighter)
        scene.log(MOVED_UP(name=scene.name(fighter)), fighter, secret=True)


@action(Who.REFEREE)
def cut_in(act: Act, who: str, *, turn: str = "") -> None:
    """`turn` is the `Scene.moment` that the referee saw."""
    with playing(act, Scene) as scene:
        fighter = scene.find_in_fight(who).turn_taker
        scene.check_moment(turn)
        scene.under_way().cut_in(fighter)
        scene.log(CUT_IN(name=scene.name(fighter)), fighter)
