"""What the builder's form is in any system."""

from typing import Any

from campaigns.core.versions import version_of
from campaigns.models import Member
from characters.builder.selectors import choices
from characters.forms import StoryForm
from characters.models import Character
from characters.story import story_of
from rules.sheets import BaseBuild


class BuildForm(StoryForm):
    """Each system adds its own fields, and shows them in `<system>/builder.html`."""

    def __init__(self, data: Any, member: Member, character: Character) -> None:
        super().__init__(data, character)
        self.member = member
        self.initial["version"] = version_of(choices(character.sheet.build, story_of(character)))
        self.fields["name"].required = not character.is_draft or "finish" in self.data

    def build(self) -> BaseBuild:
        """The build as typed, except that a field with an error keeps its stored value."""
        raise NotImplementedError

    def context(self, sheet: Any) -> dict[str, Any]:
        """What the system's template needs beside the sheet."""
        raise NotImplementedError
