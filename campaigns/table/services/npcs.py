"""Changing an NPC in the fight, and how much of it players see."""

from functools import partial

from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.table.services.scenes import at_the_table
from rules.messages import Message, Refusal
from rules.npcs import BaseNpc

HID = EventKind("play.hid", "{name} slips out of sight")
NUMBERS_REVEALED = EventKind("play.numbers_revealed", "{name}'s numbers are revealed")
NUMBERS_HIDDEN = EventKind("play.numbers_hidden", "{name}'s numbers are secret again")
NPC_CHANGED = EventKind("play.npc_changed", "{name} was changed")


@action(Who.REFEREE)
def hide_npc(act: Act, who: str) -> None:
    with at_the_table(act) as scene:
        npc = scene.find_npc(who)
        if not scene.is_hidden(npc):
            scene.log(HID(name=scene.name(npc)), npc)
            scene.hide(npc)


@action(Who.REFEREE)
def reveal_numbers(act: Act, who: str) -> None:
    with at_the_table(act) as scene:
        npc = scene.find_npc(who)
        if scene.is_hidden(npc):
            raise Refusal(Message("Show {name} first.", name=scene.name(npc)))
        if scene.seen(npc) == "shown":
            scene.show_numbers(npc, shown=True)
            scene.log(NUMBERS_REVEALED(name=scene.name(npc)), npc)


@action(Who.REFEREE)
def hide_numbers(act: Act, who: str) -> None:
    with at_the_table(act) as scene:
        npc = scene.find_npc(who)
        if scene.seen(npc) == "revealed":
            scene.show_numbers(npc, shown=False)
            scene.log(NUMBERS_HIDDEN(name=scene.name(npc)), npc)


@action(Who.REFEREE)
def change_npc(act: Act, who: str, npc: BaseNpc, version: str) -> None:
    """Change one NPC in the fight, and leave the bestiary alone."""
    with at_the_table(act) as scene:
        fighter = scene.find_npc(who)
        old = fighter.npc
        compare = partial(old.differences, npc, scene.library.revealed)
        check_version(version, old.to_json(), npc.to_json(), compare)
        scene.rewrite(fighter, npc)
        unnoticed = scene.seen(fighter) == "shown" and npc.name == old.name
        scene.log(NPC_CHANGED(name=scene.name(fighter)), fighter, secret=unnoticed)
