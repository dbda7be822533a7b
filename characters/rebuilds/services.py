"""A player asks to change a finished build, and the referee grants or returns the request."""

from campaigns.core.versions import check_version, version_of
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import only
from campaigns.journal.events import EventKind
from campaigns.library.selectors.impact import impact_on
from campaigns.library.services.proposals import approve_all
from characters.access import editable_character
from characters.builder.selectors import choices
from characters.builder.services import save_build
from characters.describing import holdings_in_words
from characters.models import Character
from characters.rebuilds.models import Rebuild
from characters.rebuilds.selectors import RebuildRequest, build_version
from characters.story import story_of
from rules.messages import Message, Refusal, Text
from rules.sheets import BaseBuild

ASKED = EventKind("build.rebuild_asked", "A change to {name}'s build was asked for")
GRANTED = EventKind("build.rebuild_granted", "The change to {name} was granted")
RETURNED = EventKind("build.rebuild_returned", "The change to {name} was returned")
WITHDRAWN = EventKind("build.rebuild_withdrawn", "The change to {name} was withdrawn")


@action(Who.PLAYER)
def request_rebuild(
    act: Act, character_id: str, build: BaseBuild, reason: str, version: str
) -> None:
    character = editable_character(act.member, character_id)
    impact = impact_on(character, build=build)
    held = (Message("Choices"), holdings_in_words(impact.before), holdings_in_words(impact.after))
    stored, asked = choices(impact.before.build, {}), choices(build, {})
    check_version(version, stored, asked, lambda: [held])
    if stored == asked:
        raise Refusal(Message("Change something first."))
    rebuild = Rebuild.objects.filter(character=character).first() or Rebuild(character=character)
    rebuild.build, rebuild.basis, rebuild.reason = build.to_json(), build_version(character), reason
    rebuild.returned, rebuild.note = False, ""
    act.save(rebuild)
    _log(act, ASKED, character, reason)


@action(Who.REFEREE)
def grant(act: Act, character_id: str, seen: str) -> None:
    """`seen` is the request's `version`, which covers the proposals that are approved with it."""
    character, rebuild = _open_request(act, character_id)
    request = RebuildRequest(character, rebuild)
    if version_of(rebuild.build) not in seen.split():
        raise Refusal(Message("This request has changed since you opened it. Read it again first."))
    if request.stale:
        raise Refusal(Message("The build has changed since this was asked. Return the request."))
    approve_all(act, request.proposals, seen)
    _log(act, GRANTED, character)
    story = story_of(character)
    current = version_of(choices(character.sheet.build, story))
    save_build(act, character.id, request.build, story, current)
    act.delete(rebuild)


@action(Who.REFEREE)
def send_back(act: Act, character_id: str, note: str) -> None:
    character, rebuild = _open_request(act, character_id)
    rebuild.returned, rebuild.note = True, note
    act.save(rebuild)
    _log(act, RETURNED, character, note)


@action(Who.PLAYER)
def withdraw(act: Act, character_id: str) -> None:
    character, rebuild = _open_request(act, character_id)
    act.delete(rebuild)
    _log(act, WITHDRAWN, character)


def _open_request(act: Act, character_id: str) -> tuple[Character, Rebuild]:
    character = editable_character(act.member, character_id)
    rebuild = Rebuild.objects.filter(character=character).first()
    if rebuild is None:
        raise Refusal(Message("That request is no longer open."))
    return character, rebuild


def _log(act: Act, kind: EventKind, character: Character, detail: Text = "") -> None:
    sentence, audience = kind(name=character.title), only(character.player_id)
    act.log_event(sentence, subject=character.id, detail=detail, audience=audience)
