"""Actions as a referee's line offers them: each with a button for everyone whom it can reach."""

from typing import NamedTuple

from django.http import HttpRequest

from campaigns.core.responses import page_query
from campaigns.table.cards import ShownOffer, may_play, shown_offer
from campaigns.table.scene import AnyScene
from campaigns.table.setups import main_targets
from rules.messages import Text
from rules.table.actors import Actor
from rules.table.previews import Offer

# Of a closed line, or a crowd's page would grow with the square of its size.
MOST_TARGETS = 12


class QuickTarget(NamedTuple):
    id: str
    name: Text
    likely: bool


class QuickUse(NamedTuple):
    offer: ShownOffer
    turn: str
    needs_no_target: bool
    targets: list[QuickTarget]  # the likely ones first
    has_more: bool = False  # which come once its line is open


def open_line(request: HttpRequest) -> str:
    """Whose line the page's address says is open."""
    return page_query(request).get("line", "")


def quick_uses(scene: AnyScene, actor: Actor, opened: str) -> list[QuickUse]:
    if not (scene.member.is_referee and may_play(scene, actor)):
        return []
    most = None if actor.id == opened else MOST_TARGETS
    return [_quick_use(scene, actor, each, most) for each in scene.offers(actor)]


def _quick_use(scene: AnyScene, actor: Actor, offer: Offer, most: int | None) -> QuickUse:
    use = QuickUse(shown_offer(scene, offer), "", needs_no_target=False, targets=[])
    if offer.refusal or offer.rolls_again:
        return use
    use = use._replace(turn=scene.moment if scene.in_fight(actor) else "")
    if offer.action.aim not in ("one", "several"):
        return use._replace(needs_no_target=True)
    candidates = scene.table.candidates(actor, offer)
    main = main_targets(actor, candidates, hostile=offer.hostile)
    likely = {each.id for each in main if each is actor or not each.is_away}
    shown = sorted(candidates, key=lambda each: each.id not in likely)[:most]
    targets = [QuickTarget(each.id, scene.name(each), each.id in likely) for each in shown]
    return use._replace(targets=targets, has_more=len(shown) < len(candidates))
