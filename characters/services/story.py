from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, action
from characters.access import editable_character
from characters.story import Story, story_differences, story_of, write_story
from rules.messages import Message


@action()
def update_story(act: Act, character_id: str, story: Story, version: str) -> None:
    character = editable_character(act.member, character_id)
    stored = story_of(character)
    check_version(version, stored, story, lambda: story_differences(stored, story))
    write_story(character, story)
    act.save(character)
    if stored["name"] != story["name"]:
        message = Message("{old} is now called {new}", old=stored["name"], new=story["name"])
        act.log_event("build", message, subject=character.id)
    elif stored != story:
        act.log_event(
            "build", Message("{name}'s story changed", name=character.name), subject=character.id
        )
