"""What pages show of somebody in play, as one member may see it."""

from typing import NamedTuple

from campaigns.core.faces import Face, entry_emblem
from campaigns.core.wording import by_name
from campaigns.table.scene import AnyScene
from rules.actions import Action
from rules.kinds import BaseCondition
from rules.library import Library
from rules.messages import Message, Text, listed
from rules.table.actors import Actor
from rules.table.previews import Offer
from rules.table.timers import remaining

CAST, USE = Message("Cast"), Message("Use")


class ShownCondition(NamedTuple):
    entry: BaseCondition
    emblem: str
    left: list[Text]
    removable: bool


class ShownResource(NamedTuple):
    key: str
    title: Text
    left: int
    most: int
    hidden: bool
    is_health: bool
    has_moved: bool  # from where it starts


class ShownOffer(NamedTuple):
    key: str
    title: Text
    emblem: str
    verb: Text
    price: list[Text]
    refusal: Text
    hidden: bool
    action: Action
    names: Library

    @property
    def summary(self) -> Text:
        """What it does when it goes well."""
        outcomes = self.action.outcomes
        usual = [each for each in outcomes if each.on in ("success", "always")]
        return listed(each.says(self.names) for each in usual or outcomes)


class Card(NamedTuple):
    """Offers are there only for whoever may use them, and numbers for whoever may know them."""

    id: str
    name: Text
    face: Face
    mine: bool
    conditions: list[ShownCondition]
    resources: list[ShownResource]
    offers: list[ShownOffer]
    away: bool = False  # not here tonight


def may_play(scene: AnyScene, actor: Actor) -> bool:
    character = scene.character_of(actor)
    in_play = not scene.member.campaign.archived and (character is None or character.is_active)
    return in_play and scene.commands(actor)


def card_of(scene: AnyScene, actor: Actor, *, with_offers: bool = True) -> Card:
    mine = may_play(scene, actor)
    return Card(
        id=actor.id,
        name=scene.name(actor),
        face=scene.face(actor),
        mine=mine,
        conditions=conditions_of(scene, actor),
        resources=resources_of(scene, actor) if scene.knows(actor) else [],
        offers=offers_of(scene, actor) if mine and with_offers else [],
        away=actor.is_away,
    )


def conditions_of(scene: AnyScene, actor: Actor) -> list[ShownCondition]:
    """How long one has left may have been worked out from an NPC's numbers."""
    timers = actor.vitals.timers if scene.knows(actor) else {}
    put_on = actor.vitals.conditions
    return [
        ShownCondition(
            each, entry_emblem(each), remaining(timers.get(each.key)), each.key in put_on
        )
        for each in actor.profile.conditions
        if scene.may_read(hidden=each.hidden)
    ]


def resources_of(scene: AnyScene, actor: Actor) -> list[ShownResource]:
    """The referee's own. A game shows its book's in its own way."""
    return [
        ShownResource(
            key,
            entry.title,
            left,
            most,
            entry.hidden,
            entry.absorbs == "last",
            key in actor.vitals.spent,
        )
        for key, (entry, left, most) in actor.bearer.resources.items()
        if most and key in scene.library and scene.may_read(hidden=entry.hidden)
    ]


def offers_of(scene: AnyScene, actor: Actor) -> list[ShownOffer]:
    return [shown_offer(scene, each) for each in scene.offers(actor)]


def shown_offer(scene: AnyScene, offer: Offer) -> ShownOffer:
    entry = offer.held.entry
    return ShownOffer(
        key=offer.key,
        title=offer.held.title if offer.hidden else offer.title,
        emblem=entry_emblem(entry),
        verb=CAST if entry.kind == "spell" else USE,
        action=offer.action,
        names=scene.library,
        price=offer.price,
        refusal=offer.refusal,
        hidden=offer.hidden,
    )


def conditions_on_offer(scene: AnyScene) -> list[BaseCondition]:
    """The conditions that the member may put on by hand."""
    active = (each for each in scene.library.of(BaseCondition) if each.status == "active")
    return by_name(each for each in active if scene.may_read(hidden=each.hidden))
