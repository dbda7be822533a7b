"""An action as it is being set up: its targets, odds, switches and dice."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, QueryDict

from campaigns.core.faces import Face
from campaigns.table.cards import ShownOffer, shown_offer
from campaigns.table.scene import AnyScene
from rules.actions import AIMS
from rules.messages import Message, Text
from rules.table.actors import Actor
from rules.table.previews import Offer, Preview
from rules.table.uses import Switch, Thrown


class Target(NamedTuple):
    id: str
    name: Text
    face: Face
    main: bool
    chosen: bool
    odds: Text  # only for whoever may know them


class Toggle(NamedTuple):
    key: str
    title: Text
    on: bool


class Setup(NamedTuple):
    who: str
    name: Text
    offer: ShownOffer
    aim: str
    reach: Text
    targets: list[Target]
    roll: Text
    switches: list[Toggle]
    dice: list[Thrown]
    form: Any  # the game's `UseForm`
    turn: str


def previewed(request: HttpRequest, *routes: str) -> QueryDict:
    """What a live form holds, while a page is being shown again as that form's preview."""
    route = request.resolver_match and request.resolver_match.url_name
    return request.POST if route in routes and "preview" in request.POST else QueryDict()


def set_up(scene: AnyScene, actor: Actor, offer: Offer, sent: QueryDict) -> Setup:
    action, table = offer.action, scene.table
    form = scene.member.campaign.game.table.use_form(sent, scene.member.campaign)
    form.prepare(actor, offer)
    candidates = [each for each in table.candidates(actor, offer) if scene.sees(each)]
    main = chosen = candidates
    if action.aim in ("one", "several"):
        main = main_targets(actor, candidates, hostile=offer.hostile)
        chosen = chosen_targets(actor, candidates, main, sent, guess=offer.hostile is not None)
        chosen = chosen[:1] if action.aim == "one" else chosen
    choices = table.choices(**form.chosen_so_far())
    choices = choices.replace(switches=scene.permitted(actor, choices.switches))

    def preview(targets: Sequence[Actor]) -> Preview:
        return table.preview(actor, offer.key, choices.replace(targets=[e.id for e in targets]))

    every = aimed = preview(candidates)
    if chosen != candidates:
        aimed = preview(chosen or candidates[:1])
    roll = action.roll.describe(scene.library) if action.roll else ""
    if all(scene.knows_odds(chance) for chance in aimed.chances.values()):
        roll = aimed.roll
    if offer.rolls_again and not scene.replay_for(actor, offer, [each.id for each in chosen]):
        offer = offer._replace(refusal=offer.refusal or Message("There is no roll to make again."))
    odds = {who: c.describe() for who, c in every.chances.items() if scene.knows_odds(c)}
    return Setup(
        who=actor.id,
        name=scene.name(actor),
        offer=shown_offer(scene, offer),
        aim=action.aim,
        reach=AIMS[action.aim],
        targets=shown_targets(scene, candidates, main, chosen, odds),
        roll=roll,
        switches=toggles(scene, aimed.switches, choices.switches, actor),
        dice=_dice_again(scene) if offer.rolls_again else aimed.dice,
        form=form,
        turn=scene.moment,
    )


def _dice_again(scene: AnyScene) -> list[Thrown]:
    """A pool's size is that of the roll which is made again, so any faces may be typed."""
    return [Thrown("", 2, 6) if scene.member.campaign.game.table.reads_pairs else Thrown("", 0, 0)]


def main_targets(actor: Actor, candidates: Sequence[Actor], *, hostile: bool | None) -> list[Actor]:
    """Harm is for the other side's standing. Help is for one's own side, the fallen included."""
    if hostile is None:
        return list(candidates)
    if hostile:
        return [each for each in candidates if each.side != actor.side and each.up]
    return [each for each in candidates if each.side == actor.side]


def chosen_targets(
    actor: Actor,
    candidates: Sequence[Actor],
    main: list[Actor],
    sent: QueryDict,
    *,
    guess: bool = True,
) -> list[Actor]:
    """The chosen targets.

    Until one is tapped, that is oneself, or the only one that makes sense.
    """
    if chosen := [each for each in candidates if each.id in sent.getlist("target")]:
        return chosen
    return [actor] if guess and actor in main else main if len(main) == 1 else []


def shown_targets(
    scene: AnyScene,
    candidates: Iterable[Actor],
    main: Sequence[Actor],
    chosen: Sequence[Actor],
    odds: dict[str, Text],
) -> list[Target]:
    return [
        Target(e.id, scene.name(e), scene.face(e), e in main, e in chosen, odds.get(e.id, ""))
        for e in candidates
    ]


def toggles(
    scene: AnyScene, switches: Iterable[Switch], on: Sequence[str], roller: Actor
) -> list[Toggle]:
    """The switches as a form shows them. A target's is labelled with the target's name."""

    def title(switch: Switch) -> Text:
        if switch.who == roller.id:
            return switch.title
        name = scene.name(scene.fighters[switch.who])
        return Message("{name}: {reason}", name=name, reason=switch.title)

    return [Toggle(e.key, title(e), e.key in on) for e in switches if scene.may_switch(e)]
