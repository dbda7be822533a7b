from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.world.services.mentions import store_mentions
from characters.access import editable_character
from characters.story import LONGEST, Story, story_differences, story_of, write_story

RENAMED = EventKind("build.renamed", "{old} is now called {new}")
STORY_CHANGED = EventKind("build.story_changed", "{name}'s story changed")


@action(Who.PLAYER)
def update_story(act: Act, character_id: str, typed: Story, version: str) -> None:
    character = editable_character(act.member, character_id)
    stored = story_of(character)
    story = typed | {
        field: store_mentions(act, typed[field], stored[field], longest=longest, field=field)
        for field, longest in LONGEST.items()
    }
    check_version(version, stored, story, lambda: story_differences(stored, typed, act.member))
    write_story(character, story)
    act.save(character)
    if stored["name"] != story["name"]:
        act.log_event(RENAMED(old=stored["name"], new=story["name"]), subject=character.id)
    elif stored != story:
        act.log_event(STORY_CHANGED(name=character.name), subject=character.id)
