from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, ProseField, VersionField
from campaigns.core.versions import version_of
from characters.models import LONGEST_AGE, LONGEST_NAME, Character
from characters.story import LONGEST, Story, story_of


class StoryForm(Form):
    version = VersionField()
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    age = forms.CharField(label=_("Age"), max_length=LONGEST_AGE, required=False)
    appearance = ProseField(label=_("Appearance"), max_length=LONGEST["appearance"])
    biography = ProseField(label=_("Biography"), max_length=LONGEST["biography"])

    def __init__(self, data: Any, character: Character) -> None:
        self.character = character
        story = story_of(character)
        super().__init__(data, initial=story | {"version": version_of(story)})

    def story(self) -> Story:
        """What was typed, except that a field with an error keeps its stored text."""
        stored = story_of(self.character)
        return {field: self.cleaned_data.get(field, text) for field, text in stored.items()}
