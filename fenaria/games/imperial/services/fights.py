"""The turn order. All of it is the referee's, except that players end their own turns."""

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.rows import new_id
from campaigns.table.models import Lineup
from campaigns.table.scene import MOVED_ON
from campaigns.table.services.fights import ensure_fight, log_joining
from campaigns.table.services.scenes import playing
from fenaria.games.imperial.scene import Scene
from fenaria.games.imperial.services.tallies import COUNTER_EVENTS, recounted
from rules.imperial.order import Place
from rules.messages import Refusal

MOVED_EARLIER = EventKind("play.moved_earlier", "{name} acts earlier")
MOVED_LATER = EventKind("play.moved_later", "{name} acts later")
TURN_ENDED = EventKind("play.turn_ended", "{name}'s turn ends")


@action(Who.REFEREE)
def add_npcs(act: Act, name: str, number: int, *, hidden: bool) -> None:
    with playing(act, Scene) as scene:
        names = scene.under_way().npc_names(name, number, hidden=hidden)
        npcs = [Place(id=new_id(), name=each, hidden=hidden) for each in names]
        scene.arrange(scene.under_way().joined(npcs))
        log_joining(scene, [scene.fighters[each.id] for each in npcs])


@action(Who.REFEREE)
def add_lineup(act: Act, lineup: Lineup, *, hidden: bool = False) -> None:
    """If there is no fight yet, one starts with the whole party."""
    with playing(act, Scene) as scene:
        ensure_fight(scene)
        added = []
        for npc, count in lineup:
            names = scene.under_way().npc_names(npc.name, count, hidden=hidden)
            places = [Place(id=new_id(), name=each, hidden=hidden, npc=npc) for each in names]
            scene.arrange(scene.under_way().joined(places))
            added += [scene.fighters[each.id] for each in places]
        log_joining(scene, added)


@action(Who.REFEREE)
def move(act: Act, place_id: str, *, up: bool) -> None:
    with playing(act, Scene) as scene:
        place, before = scene.find_in_fight(place_id), scene.under_way()
        after = before.moved(place_id, -1 if up else 1)
        if after != before:
            scene.arrange(after)
            sentence = (MOVED_EARLIER if up else MOVED_LATER)(name=scene.name(place))
            scene.log(sentence, place, secret=after.seen_by_players == before.seen_by_players)


@action(Who.PLAYER)
def end_turn(act: Act, place_id: str, in_round: int) -> None:
    """End a turn. The caller names it, so that a tap that arrives late ends no other."""
    with playing(act, Scene) as scene:
        order, place = scene.order_in_view(), scene.find_commanded(place_id)
        if order.acting is None or (order.acting.id, order.round) != (place_id, in_round):
            raise Refusal(MOVED_ON)
        scene.check_not_held_up()
        scene.log(TURN_ENDED(name=scene.name(place)), place)
        scene.table.end_turn(place)


@action(Who.REFEREE)
def count_for_npc(act: Act, place_id: str, name: str, change: int | None) -> None:
    with playing(act, Scene) as scene:
        actor = scene.find_npc(place_id)
        npc = scene.under_way().place(place_id)
        counters = recounted(npc.counters, name, change)
        if counters != npc.counters:
            scene.change_place(actor, counters=counters)
            sentence = COUNTER_EVENTS.describe(npc.name, name, npc.counters, counters)
            scene.log(sentence, actor, secret=not npc.numbers_shown)
