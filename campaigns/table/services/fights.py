"""Starting and ending a fight, and who is in it. What is done on a turn is each game's own."""

from collections.abc import Collection, Sequence

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.table.scene import MOVED_ON, A, AnyScene, BaseScene
from campaigns.table.services.attendance import note_attendance
from campaigns.table.services.rolls import delete_rolls
from campaigns.table.services.scenes import at_the_table
from rules.messages import Message, Refusal, all_of
from rules.table.tables import NO_FIGHT

BEGAN = EventKind("play.fight_began", "A fight begins")
ENDED = EventKind("play.fight_ended", "The fight ends in round {n}")
JOINED = EventKind("play.joined", "Joining the fight: {names}")
LEFT = EventKind("play.left", "{name} leaves the fight")
APPEARED = EventKind("play.appeared", "{name} appears")


@action(Who.REFEREE)
def start_fight(act: Act, who: Collection[str] = ()) -> None:
    """With these characters, or else with whoever is here tonight."""
    with at_the_table(act) as scene:
        if scene.round is not None:
            raise Refusal(Message("A fight is already under way."))
        note_attendance(act, scene, dict.fromkeys(who, True))
        ensure_fight(scene, who)


@action(Who.REFEREE)
def end_fight(act: Act, fight: str = "") -> None:
    """`fight` is the id of the one that the referee saw, so that a later one is not ended."""
    with at_the_table(act) as scene:
        if scene.row is None or scene.round is None:
            raise Refusal(NO_FIGHT)
        if fight not in ("", scene.row.id):
            raise Refusal(MOVED_ON)
        scene.log(ENDED(n=scene.round))
        delete_rolls(act, act.campaign.rolls.filter(extra__isnull=True).exclude(npc=""))
        scene.table.end_fight()


@action(Who.REFEREE)
def join_fight(act: Act, who: str) -> None:
    with at_the_table(act) as scene:
        if scene.round is None:
            raise Refusal(NO_FIGHT)
        fighter = scene.find(who)
        if not scene.in_fight(fighter):
            note_attendance(act, scene, {(fighter.owner or fighter).id: True})
            log_joining(scene, [fighter])
            scene.table.join(fighter)


@action(Who.REFEREE)
def leave_fight(act: Act, who: str) -> None:
    with at_the_table(act) as scene:
        fighter = scene.find_in_fight(who)
        scene.log(LEFT(name=scene.name(fighter)), fighter)
        scene.table.leave(fighter)
        delete_rolls(act, act.campaign.rolls.filter(npc=who))


@action(Who.REFEREE)
def show_npc(act: Act, who: str) -> None:
    with at_the_table(act) as scene:
        if scene.is_hidden(scene.find_npc(who)):
            scene.show(scene.fighters[who])
            scene.log(APPEARED(name=scene.name(scene.fighters[who])))


def ensure_fight(scene: AnyScene, who: Collection[str] = ()) -> None:
    """Unless one is under way, start one with whoever is here tonight, or with some of them."""
    if scene.round is None:
        scene.log(BEGAN())
        scene.table.start_fight()
        for character in scene.present:
            if not who or character.id in who:
                scene.table.join(character)


def log_joining(scene: BaseScene[A], fighters: Sequence[A]) -> None:
    """They must be all hidden, or none."""
    scene.log(JOINED(names=all_of([scene.name(each) for each in fighters])), *fighters)
