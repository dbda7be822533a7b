from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from characters.access import editable_character
from characters.models import Character
from characters.services.revising import revise
from rules import spells
from rules.messages import Message, Refusal

LEARNED = EventKind("build.spell_learned", "{name} learns {spell}")
FORGOTTEN = EventKind("build.spell_forgotten", "{name} forgets {spell}")


@action(Who.PLAYER)
def learn(act: Act, character_id: str, key: str) -> None:
    character = _in_play(act, character_id)
    if key not in (pick.entry for pick in character.sheet.build.picks):
        build = spells.learn(act.campaign.system, character.sheet, key)
        spell = revise(act, character, build=build).library.name(key)
        act.log_event(LEARNED(name=character.title, spell=spell), subject=character.id)


@action(Who.PLAYER)
def forget(act: Act, character_id: str, key: str) -> None:
    character = _in_play(act, character_id)
    build = spells.forget(act.campaign.system, character.sheet, key)
    spell = revise(act, character, build=build).library.name(key)
    act.log_event(FORGOTTEN(name=character.title, spell=spell), subject=character.id)


def _in_play(act: Act, character_id: str) -> Character:
    character = editable_character(act.member, character_id)
    if not character.is_active:
        raise Refusal(Message("Only a character in play can learn or forget spells."))
    return character
