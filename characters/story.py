"""A character's name and story."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Form, ProseField, VersionField
from campaigns.journal.actions import Act, action
from campaigns.versions import check_version, version_of
from characters.access import controlled
from characters.models import Character
from rules.asking import Difference
from rules.messages import Message

Story = dict[str, str]


class StoryForm(Form):
    version = VersionField()
    name = forms.CharField(label=_("Name"), max_length=80)
    age = forms.CharField(label=_("Age"), max_length=40, required=False)
    appearance = ProseField(label=_("Appearance"), max_length=2000)
    biography = ProseField(label=_("Biography"), max_length=20_000)

    def __init__(self, data: Any, character: Character) -> None:
        self.character = character
        story = story_of(character)
        super().__init__(data, initial=story | {"version": version_of(story)})

    def story(self) -> Story:
        """What was typed, except that a field with an error keeps its stored text."""
        stored = story_of(self.character)
        return {field: self.cleaned_data.get(field, text) for field, text in stored.items()}


def story_of(character: Character) -> Story:
    return {
        field: getattr(character, field) for field in ("name", "age", "appearance", "biography")
    }


def story_differences(stored: Story, new: Story) -> list[Difference]:
    return [(str(StoryForm.base_fields[field].label), stored[field], new[field]) for field in new]


def write_story(character: Character, story: Story) -> None:
    for field, text in story.items():
        setattr(character, field, text)


@action()
def retell(act: Act, character_id: str, story: Story, version: str) -> None:
    character = controlled(act.member, character_id)
    stored = story_of(character)
    check_version(version, stored, story, lambda: story_differences(stored, story))
    write_story(character, story)
    act.save(character)
    if stored["name"] != story["name"]:
        message = Message("{old} is now called {new}", old=stored["name"], new=story["name"])
        act.tell("build", message, subject=character.id)
    elif stored != story:
        act.tell(
            "build", Message("{name}'s story changed", name=character.name), subject=character.id
        )
