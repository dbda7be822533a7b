"""The referee's services for who is in a fight, and in what order."""

from collections.abc import Container, Sequence

from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.rows import new_id
from fenaria.games.fenaria.scene import Foe, Play, Seen, playing
from rules.fenaria.combat import Fight, Turn
from rules.fenaria.fighters import RESTRAINTS, Fighter, Npc, Restraint, npc_fighter
from rules.messages import Message, Refusal, all_of

MOST_NPCS = 40

Lineup = Sequence[tuple[Npc, int]]  # each NPC, and how many of it


@action(Undo.REFEREE)
def start_fight(act: Act) -> None:
    """With the whole party."""
    with playing(act) as play:
        if play.fight:
            raise Refusal(Message("A fight is already under way."))
        _start(play)


@action(Undo.REFEREE)
def add_npcs(act: Act, lineup: Lineup, *, hidden: bool = False) -> None:
    """If there is no fight yet, one starts with the whole party."""
    with playing(act) as play:
        if len(play.foes) + sum(count for _, count in lineup) > MOST_NPCS:
            raise Refusal(Message("A fight holds at most {n} NPCs.", n=MOST_NPCS), "count")
        fight = play.fight or _start(play)
        seen: Seen = "hidden" if hidden else "shown"
        added = []
        for npc, count in lineup:
            for _ in range(count):
                number = _number(play, npc, seen) or int(count > 1)
                added.append(play.cast(new_id(), Foe(npc=npc, number=number, seen=seen)))
                fight.join(added[-1])
        if added:
            names = all_of([play.name(fighter) for fighter in added])
            play.log_event(Message("Joining the fight: {names}", names=names), *added)


@action(Undo.REFEREE)
def join_fight(act: Act, who: str) -> None:
    with playing(act) as play:
        fight, fighter = under_way(play), play.find(who)
        if fighter.id not in fight.fighters:
            fight.join(fighter)
            play.log_event(Message("Joining the fight: {names}", names=play.name(fighter)), fighter)


@action(Undo.REFEREE)
def leave_fight(act: Act, who: str) -> None:
    with playing(act) as play:
        fighter = _fighting(play, who)
        under_way(play).leave(fighter)
        _drop_rolls(play, {who})
        play.log_event(Message("{name} leaves the fight", name=play.name(fighter)), fighter)


@action(Undo.REFEREE)
def end_fight(act: Act) -> None:
    """Grabs and stances end with it. Damage and conditions stay."""
    with playing(act) as play:
        play.log_event(Message("The fight ends in round {n}", n=under_way(play).round))
        play.fight = None
        _drop_rolls(play, play.foes)


@action(Undo.REFEREE)
def show_npc(act: Act, who: str, seen: Seen) -> None:
    with playing(act) as play:
        fighter, foe = _foe(play, who)
        if seen == foe.seen:
            return
        if seen == "hidden":
            play.log_event(Message("{name} slips out of sight", name=foe.title), fighter)
        number = _number(play, foe.npc, seen) if "hidden" in (seen, foe.seen) else foe.number
        play.foes[who] = foe.replace(seen=seen, number=number)
        name = play.name(fighter)
        if seen == "revealed":
            play.log_event(Message("{name}'s numbers are revealed", name=name), fighter)
        elif foe.seen == "hidden":
            play.log_event(Message("{name} appears", name=name), fighter)
        elif seen == "shown":
            play.log_event(Message("{name}'s numbers are secret again", name=name), fighter)


@action(Undo.REFEREE)
def change_npc(act: Act, who: str, npc: Npc, version: str) -> None:
    """Change one NPC in the fight, and leave the bestiary alone."""
    with playing(act) as play:
        fighter, foe = _foe(play, who)
        check_version(version, foe.npc.to_json(), npc.to_json(), lambda: foe.npc.differences(npc))
        play.foes[who] = foe.replace(npc=npc)
        fighter.numbers_under = npc_fighter(who, npc, foe.wounds, play.library).numbers_under
        message = Message("{name} was changed", name=play.name(fighter))
        play.log_event(message, fighter, secret=foe.seen == "shown" and foe.npc.name == npc.name)


@action(Undo.REFEREE)
def restrain(act: Act, who: str, restraint: Restraint) -> None:
    with playing(act) as play:
        fighter = _fighting(play, who)
        if fighter.stance.restraint != restraint:
            under_way(play).restrain(fighter, restraint)
            name, word = play.name(fighter), RESTRAINTS[restraint]
            play.log_event(Message("{name} is {standing}", name=name, standing=word), fighter)


@action(Undo.REFEREE)
def move_up(act: Act, who: str) -> None:
    """Ahead of whoever has the same Movement, for the rest of the fight."""
    with playing(act) as play:
        fighter = _fighting(play, who)
        under_way(play).move_up(fighter)
        message = Message("{name} moves up the order", name=play.name(fighter))
        play.log_event(message, fighter, secret=True)


@action(Undo.REFEREE)
def cut_in(act: Act, who: str) -> None:
    with playing(act) as play:
        fighter = _fighting(play, who)
        under_way(play).cut_in(fighter)
        play.log_event(Message("{name} acts now", name=play.name(fighter)), fighter)


def under_way(play: Play) -> Fight:
    if play.fight is None:
        raise Refusal(Message("There is no fight under way."))
    return play.fight


def _start(play: Play) -> Fight:
    play.fight = Fight((), Turn())
    for character_id in play.characters:
        play.fight.join(play.fighters[character_id])
    play.log_event(Message("A fight begins"))
    return play.fight


def _drop_rolls(play: Play, npcs: Container[str]) -> None:
    with play.act.batch():
        for roll in play.rolls:
            if roll.npc in npcs:
                play.act.delete(roll)


def _fighting(play: Play, who: str) -> Fighter:
    fighter = play.find(who)
    if who not in under_way(play).fighters:
        raise Refusal(Message("{name} is not in the fight.", name=play.name(fighter)))
    return fighter


def _foe(play: Play, who: str) -> tuple[Fighter, Foe]:
    fighter = _fighting(play, who)
    if not fighter.is_npc:
        raise Refusal(Message("{name} is not an NPC.", name=play.name(fighter)))
    return fighter, play.foes[who]


def _number(play: Play, npc: Npc, seen: Seen) -> int:
    """The hidden are numbered apart, so that no gap in the numbers gives one of them away."""
    namesakes = [
        foe.number or 1
        for foe in play.foes.values()
        if foe.npc.name == npc.name and (foe.seen == "hidden") == (seen == "hidden")
    ]
    return max(namesakes) + 1 if namesakes else 0
