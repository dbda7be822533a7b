"""Who a member can speak as, and whose values their dice then read."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from campaigns.core.faces import Face, npc_face
from campaigns.core.wording import render_message
from campaigns.library.cache import library_of
from campaigns.models import Member
from campaigns.table.models import Beast
from campaigns.table.scene import NAMELESS, UNSEEN, AnyScene
from campaigns.table.talk.models import Voice
from rules.amounts import Read
from rules.messages import Message, Refusal, Text

NARRATOR = "narrator"
BEAST = "beast:"  # then its id. Any other choice is the id of someone at the table
NAMED = "named"  # an NPC who is only a name

Choices = list[tuple[str, Text]]


class Speaker(NamedTuple):
    voice: Voice
    name: str = ""
    face: Face | None = None
    character_id: str = ""
    read: Read | None = None


def voices_for(scene: AnyScene, beasts: Iterable[Beast]) -> list[tuple[Text, Choices]]:
    """What the member may choose besides themselves, in groups."""
    own = [each for each in scene.fighters.values() if scene.commands(each)]
    party: Choices = [(each.id, scene.name(each)) for each in own if scene.character_of(each)]
    if not scene.member.is_referee:
        return [("", party)]
    npcs: Choices = [(each.id, scene.name(each)) for each in own if not scene.character_of(each)]
    return [
        ("", [(NARRATOR, Message("The narrator")), (NAMED, Message("Someone else…"))]),
        (Message("At the table"), npcs),
        (Message("Bestiary"), [(BEAST + each.id, each.npc.name) for each in beasts]),
        (Message("The party"), party),
    ]


class Speakers:
    """Loads the table only when a voice or a roll needs it."""

    def __init__(self, member: Member) -> None:
        self.member = member

    @cached_property
    def scene(self) -> AnyScene:
        scene: AnyScene = self.member.campaign.game.table.scene(self.member)
        return scene

    def find(self, choice: str, name: str = "") -> Speaker:
        if not choice:
            return Speaker(Voice.SELF)
        if choice in (NARRATOR, NAMED) or choice.startswith(BEAST):
            if not self.member.is_referee:
                raise Refusal(Message("Only a referee narrates, or speaks for an NPC."), "voice")
            if choice == NARRATOR:
                return Speaker(Voice.NARRATOR)
            return self._named(name) if choice == NAMED else self._beast(choice)
        return self._at_table(choice)

    def values_of(self, speaker: Speaker) -> Read:
        """A player who speaks as themselves rolls with their character's, if they have one."""
        if speaker.read:
            return speaker.read
        own = [each for each in self.scene.characters.values() if each.player_id == self.member.id]
        if speaker.voice != Voice.SELF or len(own) != 1:
            raise Refusal(Message("Choose whose values to roll with, under “Speak as”."), "text")
        return self.scene.fighters[own[0].id].bearer.read  # type: ignore[no-any-return]

    def _named(self, name: str) -> Speaker:
        if not name:
            raise Refusal(Message("Give the speaker a name."), "name")
        npc = self.member.campaign.system.stand_in.replace(name=name, emblem="")
        return Speaker(Voice.NPC, name, npc_face(npc, foe=False))

    def _beast(self, choice: str) -> Speaker:
        campaign = self.member.campaign
        beast = campaign.beasts.filter(id=choice.removeprefix(BEAST)).first()
        if beast is None:
            raise Refusal(Message("That speaker is no longer here. Choose another."), "voice")
        npc, library = beast.npc, library_of(campaign).in_force
        bearer = npc.bearer(campaign.system.table.unhurt, library, campaign.house_rules)
        return Speaker(Voice.NPC, npc.name, npc_face(npc, foe=False), read=bearer.read)

    def _at_table(self, who: str) -> Speaker:
        scene = self.scene
        actor = scene.fighters.get(who)
        if actor is None or not scene.commands(actor):
            raise Refusal(Message("That speaker is no longer here. Choose another."), "voice")
        if scene.is_hidden(actor):
            return Speaker(Voice.NPC, render_message(UNSEEN), NAMELESS, read=actor.bearer.read)
        voice = Voice.CHARACTER if scene.character_of(actor) else Voice.NPC
        name = render_message(scene.name(actor))
        character_id = who if who in scene.characters else ""
        return Speaker(voice, name, scene.face(actor), character_id, actor.bearer.read)
