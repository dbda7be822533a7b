"""The turn order. All of it is the referee's, except that players end their own turns."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.models import Campaign
from campaigns.rows import new_id
from characters.access import editable_character
from characters.selectors import character_of, party_names
from fenaria.games.imperial.access import in_play
from fenaria.games.imperial.models import TurnOrder, turn_order_of
from fenaria.games.imperial.tallies import count_in_words, recounted
from rules.imperial.order import Order, Place
from rules.messages import Message, Refusal, Text


def order_in(row: TurnOrder, party: Collection[str]) -> Order:
    """A character who has left play, however that came about, has left the fight."""
    order = Order.model_validate(row.order)
    return order.without([p.id for p in order.places if not p.is_npc and p.id not in party])


def _party(campaign: Campaign) -> list[str]:
    return [id for id, _ in party_names(campaign.id)]


class Fight:
    """The campaign's order, loaded under an action's lock."""

    def __init__(self, act: Act) -> None:
        row = turn_order_of(act.campaign)
        if row is None:
            raise Refusal(Message("The fight is over."))
        self.act, self.row, self.order = act, row, order_in(row, _party(act.campaign))

    def name(self, place: Place) -> Text:
        return place.name or character_of(self.act.campaign, place.id).title

    def become(self, order: Order, message: Text, *, secret: bool = False) -> None:
        if order == self.order:
            return
        self.row.order = order.to_json()
        self.act.save(self.row)
        self.act.log_event("play", message, secret=secret)
        if order.round != self.order.round:
            self.act.log_event("play", Message("Round {n} begins", n=order.round))


@action(Undo.REFEREE)
def start_fight(act: Act) -> None:
    if turn_order_of(act.campaign) is None:
        order = Order().joined(Place(id=each) for each in _party(act.campaign))
        act.save(TurnOrder(campaign=act.campaign, order=order.to_json()))
        act.log_event("play", Message("A fight begins"))


@action(Undo.REFEREE)
def end_fight(act: Act) -> None:
    act.delete(Fight(act).row)
    act.log_event("play", Message("The fight is over"))


@action(Undo.REFEREE)
def add_npcs(act: Act, name: str, number: int, *, hidden: bool) -> None:
    fight = Fight(act)
    names = fight.order.npc_names(name, number, hidden=hidden)
    order = fight.order.joined(Place(id=new_id(), name=each, hidden=hidden) for each in names)
    fight.become(order, Message("Into the fight: {names}", names=tuple(names)), secret=hidden)


@action(Undo.REFEREE)
def bring_in(act: Act, character_id: str) -> None:
    fight, (character, _) = Fight(act), in_play(act.member, character_id)
    order = fight.order.joined([Place(id=character.id)])
    fight.become(order, Message("Into the fight: {names}", names=character.title))


@action(Undo.REFEREE)
def take_out(act: Act, place_id: str) -> None:
    fight = Fight(act)
    place = fight.order.place(place_id)
    message = Message("{name} leaves the fight", name=fight.name(place))
    fight.become(fight.order.without([place_id]), message, secret=place.hidden)


@action(Undo.REFEREE)
def reveal(act: Act, place_id: str) -> None:
    fight = Fight(act)
    order = fight.order.revealed(place_id)
    fight.become(order, Message("Into the fight: {names}", names=fight.name(order.place(place_id))))


@action(Undo.REFEREE)
def move(act: Act, place_id: str, *, up: bool) -> None:
    fight = Fight(act)
    name, order = (
        fight.name(fight.order.place(place_id)),
        fight.order.moved(place_id, -1 if up else 1),
    )
    earlier = Message("{name} acts earlier", name=name)
    message = earlier if up else Message("{name} acts later", name=name)
    fight.become(order, message, secret=order.seen_by_players() == fight.order.seen_by_players())


@action()
def end_turn(act: Act, place_id: str, in_round: int) -> None:
    """Naming the turn that is meant keeps a stale tab from ending somebody else's."""
    fight = Fight(act)
    order = fight.order if act.member.is_referee else fight.order.seen_by_players()
    place = order.place(place_id)
    if not place.is_npc:
        editable_character(act.member, place.id)
    elif not act.member.is_referee:
        raise PermissionDenied(Message("Only a referee can do that."))
    name = fight.name(place)
    if order.acting != place or order.round != in_round:
        raise Refusal(Message("That is not the turn that is under way."))
    message = Message("{name}'s turn ends", name=name)
    fight.become(fight.order.turn_ended(place_id), message, secret=place.hidden)


@action(Undo.REFEREE)
def count_for_npc(act: Act, place_id: str, name: str, change: int | None) -> None:
    fight = Fight(act)
    npc = fight.order.place(place_id)
    if not npc.is_npc:
        raise Refusal(Message("That is not an NPC."))
    counters = recounted(npc.counters, name, change)
    message = count_in_words(npc.name, name, npc.counters, counters)
    fight.become(fight.order.changed(npc.replace(counters=counters)), message, secret=True)
