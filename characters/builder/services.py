from random import SystemRandom

from django.core.exceptions import PermissionDenied

from campaigns.core.versions import check_version, version_of
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.models import Campaign
from characters.access import editable_character
from characters.builder.selectors import choices, with_exceptions_of
from characters.describing import build_changes, holdings_in_words
from characters.models import Character, Status
from characters.profile.services.portraits import attach
from characters.services.revising import revise
from characters.story import Story, story_differences, story_of, write_story
from rules.field_specs import Difference
from rules.messages import Message, Refusal
from rules.sheets import BaseBuild

MOST_CHARACTERS = 500
NAMES = ("Amora", "Bento", "Caju", "Dora", "Eloá", "Faísca", "Gil", "Iara", "Juno", "Mel", "Nuno")


@action(Undo.NOBODY)
def start_draft(act: Act) -> str:
    """A blank draft for the member: their untouched one if they have it, so taps never pile up."""
    system = act.campaign.system
    build, state = system.build().to_json(), system.state().to_json()
    for draft in act.member.characters.filter(status=Status.DRAFT):
        if draft.build == build and not any(story_of(draft).values()):
            return draft.id
    refuse_if_full(act.campaign)
    draft = Character(campaign=act.campaign, player=act.member, build=build, state=state)
    act.save(draft)
    return draft.id


def refuse_if_full(campaign: Campaign) -> None:
    if campaign.characters.count() >= MOST_CHARACTERS:
        raise Refusal(Message("A campaign holds at most {n} characters.", n=MOST_CHARACTERS))


@action(Undo.REFEREE)
def save_build(act: Act, character_id: str, build: BaseBuild, story: Story, version: str) -> str:
    """Replace the builder's choices, and return their new version. Drafts are not journalled."""
    character = editable_character(act.member, character_id)
    if not character.is_draft and not act.member.is_referee:
        raise PermissionDenied(Message("This build is finished. Ask the referee to change it."))
    before, stored_story = character.sheet, story_of(character)
    build = with_exceptions_of(before.build, build)

    def compare() -> list[Difference]:
        mine = act.campaign.system.revise(before, build=build)
        values = [
            (before.library.label(k), str(a), str(b)) for k, a, b in mine.changes_since(before)
        ]
        held = (Message("Choices"), holdings_in_words(before), holdings_in_words(mine))
        return [*story_differences(stored_story, story), held, *values]

    check_version(version, choices(before.build, stored_story), choices(build, story), compare)
    write_story(character, story)
    after = revise(act, character, build=build)
    if not character.is_draft and act.changes:
        message = Message("{name}'s build was changed", name=character.title)
        act.log_event("build", message, subject=character.id, detail=build_changes(before, after))
    return version_of(choices(build, story))


@action(Undo.NOBODY)
def surprise(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    if not character.is_draft:
        raise Refusal(Message("This build is finished."))
    random = SystemRandom()
    character.name = character.name or random.choice(NAMES)
    revise(act, character, build=act.campaign.system.surprise(character.sheet, random))


@action(Undo.REFEREE)
def finish(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    if not character.is_draft:
        return
    build, state = act.campaign.system.finish(character.sheet)
    character.status = Status.ACTIVE
    sheet = revise(act, character, build=build, state=state)
    message = Message("{name} is ready to play", name=character.title)
    act.log_event("build", message, subject=character.id, detail=holdings_in_words(sheet))


@action()
def discard(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    if not character.is_draft or character.awards.exists():
        raise Refusal(Message("Only a draft with no XP can be discarded."))
    message = Message("The draft of {name} was discarded", name=character.title)
    act.log_event("build", message, secret=True, reader=character.player_id)
    attach(act, character, None)
    act.delete(character)
