"""A player asks to change a finished build, and the referee grants or returns the request."""

from campaigns.core.versions import check_version, version_of
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.library.selectors.impact import impact_on
from characters.access import editable_character
from characters.builder.selectors import choices
from characters.builder.services import save_build
from characters.describing import holdings_in_words
from characters.models import Character
from characters.rebuilds.models import Rebuild
from characters.rebuilds.selectors import basis_of, impact_of
from characters.story import story_of
from rules.messages import Message, Refusal, Text
from rules.sheets import BaseBuild


@action()
def ask(act: Act, character_id: str, build: BaseBuild, reason: str, version: str) -> None:
    character = editable_character(act.member, character_id)
    impact = impact_on(character, build=build)
    held = (Message("Choices"), holdings_in_words(impact.before), holdings_in_words(impact.after))
    stored, asked = choices(impact.before.build, {}), choices(build, {})
    check_version(version, stored, asked, lambda: [held])
    if stored == asked:
        raise Refusal(Message("Change something first."))
    rebuild = Rebuild.objects.filter(character=character).first() or Rebuild(character=character)
    rebuild.build, rebuild.basis, rebuild.reason = build.to_json(), basis_of(character), reason
    rebuild.returned, rebuild.note = False, ""
    act.save(rebuild)
    message = Message("A change to {name}'s build was asked for", name=character.title)
    _tell(act, character, message, reason)


@action(Undo.REFEREE)
def grant(act: Act, character_id: str, version: str) -> None:
    character, rebuild = _open_request(act, character_id)
    if version != version_of(rebuild.build):
        raise Refusal(Message("This request has changed since you opened it. Read it again first."))
    if rebuild.basis != basis_of(character):
        raise Refusal(Message("The build has changed since this was asked. Return the request."))
    _tell(act, character, Message("The change to {name} was granted", name=character.title))
    story = story_of(character)
    current = version_of(choices(character.sheet.build, story))
    save_build(act, character.id, impact_of(rebuild, character).after.build, story, current)
    act.delete(rebuild)


@action(Undo.REFEREE)
def send_back(act: Act, character_id: str, note: str) -> None:
    character, rebuild = _open_request(act, character_id)
    rebuild.returned, rebuild.note = True, note
    act.save(rebuild)
    _tell(act, character, Message("The change to {name} was returned", name=character.title), note)


@action()
def withdraw(act: Act, character_id: str) -> None:
    character, rebuild = _open_request(act, character_id)
    act.delete(rebuild)
    _tell(act, character, Message("The change to {name} was withdrawn", name=character.title))


def _open_request(act: Act, character_id: str) -> tuple[Character, Rebuild]:
    character = editable_character(act.member, character_id)
    rebuild = Rebuild.objects.filter(character=character).first()
    if rebuild is None:
        raise Refusal(Message("That request is no longer open."))
    return character, rebuild


def _tell(act: Act, character: Character, message: Message, detail: Text = "") -> None:
    reader = character.player_id
    act.log_event("build", message, subject=character.id, detail=detail, secret=True, reader=reader)
