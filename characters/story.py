"""A character's name and story."""

from campaigns.models import Member
from campaigns.world.mentions.reading import editable
from characters.models import Character
from rules.field_specs import Difference
from rules.messages import Message

Story = dict[str, str]
LONGEST = {"appearance": 2000, "biography": 20_000}  # the parts that can hold mentions
LABELS = {
    "name": Message("Name"),
    "age": Message("Age"),
    "appearance": Message("Appearance"),
    "biography": Message("Biography"),
}


def story_of(character: Character) -> Story:
    return {field: getattr(character, field) for field in LABELS}


def story_differences(stored: Story, typed: Story, member: Member) -> list[Difference]:
    return [(LABELS[f], editable(stored[f], member), editable(typed[f], member)) for f in typed]


def write_story(character: Character, story: Story) -> None:
    for field, text in story.items():
        setattr(character, field, text)
