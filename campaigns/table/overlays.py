"""What floats over a campaign's pages: whatever needs the member, and the tray.

The tray is named in the page's address, so that a refresh keeps it: `use` sets an action up,
`rolled` shows someone's latest test, and `made` shows a move.
"""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlsplit

from django.http import HttpRequest, QueryDict
from django.urls import resolve

from campaigns.core.faces import Face
from campaigns.core.responses import page_path, page_query
from campaigns.journal.opaque_ids import number_of
from campaigns.models import Member
from campaigns.table.cards import ShownOffer, may_play, shown_offer
from campaigns.table.groups import Group, groups_of
from campaigns.table.prompts import Prompt, falls_to_member, needs_member, prompts_of
from campaigns.table.results import Result, entries_of, result_of_move
from campaigns.table.scene import AnyScene
from campaigns.table.selectors import is_busy, lines_of_move
from campaigns.table.setups import Setup, previewed, set_up
from characters.models import Character
from rules.messages import Message, Text

TRAYS = ("use", "rolled", "made")
# Besides the sheet and the table. An answer shows its page afresh, which on any other page could
# take away the rows of a long form that is being filled in.
ANSWERED_ON = (
    *("party", "ledger", "xp", "library", "entry", "history", "character_history"),
    *("gear", "shop", "stash", "bestiary", "companions", "spells"),
)


class Turn(NamedTuple):
    id: str
    face: Face
    title: Text


class Overlay(NamedTuple):
    needs: Sequence[Prompt] = ()
    waiting: Sequence[Prompt] = ()  # the other prompts
    turn: Turn | None = None
    setup: Setup | None = None
    result: Result | None = None
    groups: Sequence[Group] = ()  # the one that the result belongs to
    second_chances: Sequence[tuple[str, ShownOffer]] = ()
    answers: bool = False  # prompts are answered on this page
    page: str = ""  # its address without the tray


def with_tray(address: str, **tray: str) -> str:
    """The same page with another tray, or with none."""
    parts = urlsplit(address)
    query = QueryDict(parts.query, mutable=True)
    for name in TRAYS:
        query.pop(name, None)
    query.update(tray)
    return parts._replace(query=query.urlencode()).geturl()


def scene_if_needed(
    request: HttpRequest, member: Member, party: list[Character] | None = None
) -> AnyScene | None:
    query = page_query(request)
    has_tray = any(name in query for name in TRAYS)
    if has_tray or (member.may_write and is_busy(member)):
        return scene_to_show(member, party)
    return None


def scene_to_show(member: Member, party: list[Character] | None = None) -> AnyScene:
    scene: AnyScene = member.campaign.game.table.scene(member, party=party)
    scene.to_show()
    return scene


def overlay_for(request: HttpRequest, member: Member) -> Overlay:
    """The prompts and the tray, for a page that has loaded no scene."""
    overlay = overlay_of(request, scene_if_needed(request, member))
    if overlay.answers and resolve(page_path(request)).url_name not in ANSWERED_ON:
        return Overlay(needs=overlay.needs, turn=overlay.turn)
    return overlay


def overlay_of(request: HttpRequest, scene: AnyScene | None, watched: str = "") -> Overlay:
    """`watched` is the character whose sheet is open."""
    if scene is None:
        return Overlay()
    prompts, query = prompts_of(request, scene), page_query(request)
    needs = [each for each in prompts if needs_member(scene, each, watched)]
    result = _result(scene, query)
    return Overlay(
        needs=needs,
        waiting=[each for each in prompts if each not in needs],
        turn=None if any(each.holds_up for each in prompts) and scene.round else _turn(scene),
        setup=_setup(request, scene, query.get("use", "")),
        result=result,
        groups=groups_of(scene, [result.group]) if result and result.group else (),
        second_chances=second_chances(scene, watched) if result else [],
        answers=True,
        page=with_tray(f"{page_path(request)}?{query.urlencode()}"),
    )


def result_alone(request: HttpRequest, scene: AnyScene) -> Overlay:
    query = page_query(request)
    page = with_tray(f"{page_path(request)}?{query.urlencode()}")
    return Overlay(result=_result(scene, query), page=page)


def _turn(scene: AnyScene) -> Turn | None:
    acting = scene.acting
    if acting is None or scene.winners or not falls_to_member(scene, acting):
        return None
    name = scene.name(acting)
    title = Message("It is {name}'s turn.", name=name)
    if acting.npc is None and not scene.member.is_referee:
        title = Message("Your turn, {name}.", name=name)
    return Turn(f"turn-{scene.round}-{acting.id}", scene.face(acting), title)


def _setup(request: HttpRequest, scene: AnyScene, named: str) -> Setup | None:
    who, _, key = named.partition(" ")
    actor = scene.fighters.get(who)
    if actor is None or not may_play(scene, actor):
        return None
    offer = next((each for each in scene.offers(actor) if each.key == key), None)
    sent = previewed(request, "use_action")
    return offer and set_up(scene, actor, offer, sent if sent.get("action") == key else QueryDict())


def _result(scene: AnyScene, query: QueryDict) -> Result | None:
    game_table = scene.member.campaign.game.table
    if (roller := scene.fighters.get(query.get("rolled", ""))) and scene.sees(roller):
        result: Result | None = game_table.latest_test(scene, roller)
        return result
    if made := number_of(query.get("made", "")):
        entries = entries_of(lines_of_move(scene.member, made), scene.characters)
        return result_of_move(entries, reads_pairs=game_table.reads_pairs) if entries else None
    return None


def second_chances(scene: AnyScene, watched: str = "") -> list[tuple[str, ShownOffer]]:
    """The member's ways to have a roll made again, each with whose it is."""
    return [
        (actor.id, shown_offer(scene, offer))
        for actor in scene.fighters.values()
        if falls_to_member(scene, actor, watched) and actor.profile.rolls_again
        for offer in scene.offers(actor)
        if offer.rolls_again and not offer.refusal and scene.replay_for(actor, offer)
    ]
