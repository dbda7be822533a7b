from random import SystemRandom

from django.core.exceptions import PermissionDenied

from campaigns.core.versions import check_version, version_of
from campaigns.core.wording import render_message
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.models import Campaign
from campaigns.world.mentions.resolving import resolve
from characters.access import editable_character
from characters.builder.drafts import DraftNotes, plain_version, save_mark
from characters.builder.selectors import choices, with_exceptions_of
from characters.describing import build_changes, holdings_in_words
from characters.models import MOST_CHARACTERS, Character, Status
from characters.profile.services.portraits import attach_portrait
from characters.selectors import free_colour
from characters.services.revising import revise
from characters.story import LONGEST, Story, story_differences, story_of, write_story
from rules.field_specs import Difference
from rules.messages import Message, Refusal
from rules.ready_made import ReadyMade
from rules.sheets import BaseBuild

CHANGED = EventKind("build.changed", "{name}'s build was changed")
FINISHED = EventKind("build.finished", "{name} is ready to play")
DISCARDED = EventKind("build.discarded", "The draft of {name} was discarded")

NAMES = ("Amora", "Bento", "Caju", "Dora", "Eloá", "Faísca", "Gil", "Iara", "Juno", "Mel", "Nuno")


@action(Who.PLAYER, Undo.NOBODY)
def start_draft(act: Act) -> str:
    """A blank draft for the member: their untouched one if they have it, so taps never pile up."""
    system = act.campaign.system
    build, state = system.build().to_json(), system.state().to_json()
    for draft in act.member.characters.filter(status=Status.DRAFT):
        if draft.build == build and not any(story_of(draft).values()):
            return draft.id
    refuse_if_full(act.campaign)
    draft = Character(campaign=act.campaign, player=act.member, build=build, state=state)
    draft.colour = free_colour(act.campaign)
    act.save(draft)
    return draft.id


def refuse_if_full(campaign: Campaign) -> None:
    if campaign.characters.count() >= MOST_CHARACTERS:
        raise Refusal(Message("A campaign holds at most {n} characters.", n=MOST_CHARACTERS))


@action(Who.PLAYER, Undo.REFEREE)
def save_build(
    act: Act,
    character_id: str,
    build: BaseBuild,
    story: Story,
    version: str,
    subjects: dict[str, list[str]] | None = None,
) -> str:
    """Replace the builder's choices, and return their new version. Drafts are not journalled.

    A draft also remembers `subjects`, which were typed for entries that are not ticked.
    """
    character = editable_character(act.member, character_id)
    if not character.is_draft and not act.member.is_referee:
        raise PermissionDenied(Message("This build is finished. Ask the referee to change it."))
    before, stored_story = character.sheet, story_of(character)
    # A draft is saved as it is typed, so a name that is half written must create no page.
    story = story | {
        f: resolve(story[f], act.member, stored_story[f]) for f in LONGEST if f in story
    }
    build = with_exceptions_of(before.build, build)
    stored, new = choices(before.build, stored_story), choices(build, story)

    def compare() -> list[Difference]:
        mine = act.campaign.system.revise(before, build=build)
        values = [
            (before.library.label(k), str(a), str(b)) for k, a, b in mine.changes_since(before)
        ]
        held = (Message("Choices"), holdings_in_words(before), holdings_in_words(mine))
        return [*story_differences(stored_story, story, act.member), held, *values]

    notes: DraftNotes = character.draft.copy()
    if (notes.get("last_save") or None) != save_mark(version, version_of(stored)):
        check_version(plain_version(version), stored, new, compare)
    if character.is_draft:
        if new != stored:
            notes["last_save"] = save_mark(version, version_of(new))
        remembered = notes.get("subjects", {}) | (subjects or {})
        notes["subjects"] = {key: typed for key, typed in remembered.items() if typed}
        character.draft = notes
    write_story(character, story)
    after = revise(act, character, build=build)
    if not character.is_draft and act.changes:
        detail = build_changes(before, after)
        act.log_event(CHANGED(name=character.title), subject=character.id, detail=detail)
    return version_of(new)


@action(Who.PLAYER, Undo.NOBODY)
def surprise(act: Act, character_id: str) -> None:
    """Fill the draft at random. The choices that this replaces are set aside."""
    character, random = _draft(act, character_id), SystemRandom()
    build = act.campaign.system.surprise(character.sheet, random)
    name = _unused_name(character, random.sample(NAMES, len(NAMES)))
    _suggest(act, character, build, {"name": name, "biography": ""})


@action(Who.PLAYER, Undo.NOBODY)
def start_from(act: Act, character_id: str, ready_made: ReadyMade) -> None:
    """Fill the draft from a ready-made character. The choices that this replaces are set aside."""
    character = _draft(act, character_id)
    if (build := ready_made.fit(character.sheet)) is None:
        message = Message("{name} cannot be built under this table's rules.", name=ready_made.name)
        raise Refusal(message)
    name = _unused_name(character, [ready_made.name, *NAMES])
    story = {"name": name, "biography": render_message(ready_made.concept)}
    _suggest(act, character, build, story, ready_made.key)


def _unused_name(character: Character, names: list[str]) -> str:
    """The first that nobody else in the campaign has, since two players may tap the same card."""
    others = Character.objects.filter(campaign=character.campaign_id).exclude(id=character.id)
    taken = set(others.values_list("name", flat=True))
    return next((name for name in names if name not in taken), names[0])


def _suggest(
    act: Act, character: Character, build: BaseBuild, story: Story, ready_made: str = ""
) -> None:
    """Whatever the player wrote of the story stays."""
    before = character.sheet.build
    given = {(key, "") for key in before.given}
    picks = [pick for pick in build.picks if pick.identity not in given]
    build = with_exceptions_of(before, build.replace(picks=picks))
    notes: DraftNotes = character.draft.copy()
    if _chosen_by_hand(character):
        notes["set_aside"] = before.to_json()
    written, earlier = story_of(character), notes.get("suggested", {})
    story = {k: text for k, text in story.items() if written[k] in ("", earlier.get(k))}
    write_story(character, story)
    notes["surprise"] = version_of(choices(build, {}))
    notes["suggested"], notes["ready_made"] = story, ready_made
    character.draft = notes
    revise(act, character, build=build)


@action(Who.PLAYER, Undo.NOBODY)
def restore_choices(act: Act, character_id: str, version: str) -> None:
    """Bring back the set-aside build of this version. Choices made since take its place."""
    character = _draft(act, character_id)
    before = character.sheet.build
    notes: DraftNotes = character.draft.copy()
    if "set_aside" not in notes or version_of(notes["set_aside"]) != version:
        raise Refusal(Message("Those choices are no longer set aside."))
    earlier = act.campaign.system.build.model_validate(notes.pop("set_aside"))
    notes["ready_made"] = ""
    if _chosen_by_hand(character):
        notes["set_aside"] = before.to_json()
    character.draft = notes
    revise(act, character, build=with_exceptions_of(before, earlier))


def _draft(act: Act, character_id: str) -> Character:
    character = editable_character(act.member, character_id)
    if not character.is_draft:
        raise Refusal(Message("This build is finished."))
    return character


def _chosen_by_hand(character: Character) -> bool:
    """Whether the draft is neither blank nor an untouched suggestion."""
    blank = version_of(choices(character.campaign.system.build(), {}))
    current = version_of(choices(character.sheet.build, {}))
    return current not in (blank, character.draft.get("surprise"))


@action(Who.PLAYER, Undo.REFEREE)
def finish(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    if not character.is_draft:
        return
    build, state = act.campaign.system.finish(character.sheet)
    character.status, character.draft = Status.ACTIVE, {}
    sheet = revise(act, character, build=build, state=state)
    detail = holdings_in_words(sheet)
    act.log_event(FINISHED(name=character.title), subject=character.id, detail=detail)


@action(Who.PLAYER)
def discard(act: Act, character_id: str) -> None:
    character = editable_character(act.member, character_id)
    if not character.is_draft or character.awards.exists():
        raise Refusal(Message("Only a draft with no XP can be discarded."))
    act.log_event(DISCARDED(name=character.title), audience=character.private_audience)
    attach_portrait(act, character, None)
    act.delete(character)
