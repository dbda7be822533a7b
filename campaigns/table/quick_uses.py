"""Actions as a referee's line offers them: each with a button for every likely target."""

from typing import NamedTuple

from campaigns.table.cards import ShownOffer, may_play, shown_offer
from campaigns.table.scene import AnyScene
from campaigns.table.setups import main_targets
from rules.messages import Text
from rules.table.actors import Actor
from rules.table.previews import Offer

MOST_TARGETS = 8  # more are chosen in the action's tray


class QuickUse(NamedTuple):
    offer: ShownOffer
    turn: str
    needs_no_target: bool
    targets: list[tuple[str, Text]]


def quick_uses(scene: AnyScene, actor: Actor) -> list[QuickUse]:
    if not (scene.member.is_referee and may_play(scene, actor)):
        return []
    return [_quick_use(scene, actor, each) for each in scene.offers(actor)]


def _quick_use(scene: AnyScene, actor: Actor, offer: Offer) -> QuickUse:
    use = QuickUse(shown_offer(scene, offer), "", needs_no_target=False, targets=[])
    if offer.refusal or offer.rolls_again:
        return use
    use = use._replace(turn=scene.moment if scene.in_fight(actor) else "")
    if offer.action.aim not in ("one", "several"):
        return use._replace(needs_no_target=True)
    likely = main_targets(actor, scene.table.candidates(actor, offer), hostile=offer.hostile)
    here = [each for each in likely if each is actor or not each.is_away]
    if len(here) > MOST_TARGETS:
        return use
    return use._replace(targets=[(each.id, scene.name(each)) for each in here])
