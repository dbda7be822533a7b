"""A character's name and story."""

from characters.models import Character
from rules.field_specs import Difference
from rules.messages import Message

Story = dict[str, str]
LABELS = {
    "name": Message("Name"),
    "age": Message("Age"),
    "appearance": Message("Appearance"),
    "biography": Message("Biography"),
}


def story_of(character: Character) -> Story:
    return {field: getattr(character, field) for field in LABELS}


def story_differences(stored: Story, new: Story) -> list[Difference]:
    return [(LABELS[field], stored[field], new[field]) for field in new]


def write_story(character: Character, story: Story) -> None:
    for field, text in story.items():
        setattr(character, field, text)
