"""Whatever the table is waiting for: a test to roll, or a ruling."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from django.http import HttpRequest, QueryDict
from django.urls import reverse

from campaigns.core.faces import Face
from campaigns.table.cards import may_play
from campaigns.table.scene import AnyScene
from campaigns.table.setups import Toggle, toggles
from rules.messages import Message, Text
from rules.table.actors import Actor
from rules.table.uses import Thrown

ROLL = Message("Roll")


class Button(NamedTuple):
    label: Text
    address: str
    name: str = ""
    value: str = ""
    look: str = ""  # its class


class Prompt(NamedTuple):
    """Only whoever may answer it gets buttons, and only whoever may know them gets numbers."""

    id: str
    who: str
    face: Face
    title: Text
    details: Sequence[Text] = ()
    buttons: Sequence[Button] = ()
    fields: Mapping[str, str | int] = {}
    switches: Sequence[Toggle] = ()
    dice: Sequence[Thrown] = ()
    sent: QueryDict = QueryDict()
    is_ruling: bool = False  # the referee's to answer, and not the roller's
    holds_up: bool = False  # a fight goes no further until it is answered


def sent_for(request: HttpRequest, prompt_id: str) -> QueryDict:
    """What a prompt's form holds, while the page is being shown again as its preview."""
    is_previewed = "preview" in request.POST and request.POST.get("prompt") == prompt_id
    return request.POST if is_previewed else QueryDict()


def prompts_of(request: HttpRequest, scene: AnyScene) -> list[Prompt]:
    own = scene.member.campaign.game.table.prompts(request, scene)
    return [*own, *_ending_tests(request, scene)]


def falls_to_member(scene: AnyScene, actor: Actor, watched: str = "") -> bool:
    """A referee may roll for anyone, but is asked only for those whom no other person plays.

    `watched` is the character whose sheet is open.
    """
    character, member = scene.character_of(actor), scene.member
    unplayed = character is None or character.player_id in (None, member.id)
    return may_play(scene, actor) and (unplayed or (actor.owner or actor).id == watched)


def needs_member(scene: AnyScene, prompt: Prompt, watched: str = "") -> bool:
    if not any(button.look != "quiet" for button in prompt.buttons):
        return False
    return prompt.is_ruling or falls_to_member(scene, scene.fighters[prompt.who], watched)


def _ending_tests(request: HttpRequest, scene: AnyScene) -> Iterator[Prompt]:
    for actor in scene.fighters.values():
        if not (scene.sees(actor) and actor.vitals.ending_tests):
            continue
        prompt_id = f"ending-{actor.id}-{len(actor.vitals.ending_tests)}"
        sent = sent_for(request, prompt_id)
        switches = scene.permitted(actor, sent.getlist("switch"))
        if owed := scene.table.owed(actor, scene.table.choices(switches=switches)):
            entry = owed.condition
            named = scene.may_read(hidden=entry.hidden)
            title = Message(
                "{name} rolls to be rid of {entry}.",
                name=scene.name(actor),
                entry=entry.title if named else scene.library.name(entry.key),
            )
            known = named and scene.knows(actor)
            details: Sequence[Text] = ()
            if known and scene.knows_odds(owed.chance):
                details = (owed.roll, owed.chance.describe())
            elif known and entry.ends_on:
                details = (entry.ends_on.describe(scene.library),)
            prompt = Prompt(prompt_id, actor.id, scene.face(actor), title, details, holds_up=True)
            if may_play(scene, actor):
                address = reverse("roll_ending", args=[scene.member.campaign_id, actor.id])
                prompt = prompt._replace(
                    buttons=[Button(ROLL, address, look="go")],
                    fields={"condition": entry.key if named else ""},
                    switches=toggles(scene, owed.switches, switches, actor),
                    dice=owed.dice,
                    sent=sent,
                )
            yield prompt
