"""What the builder's form is in any system."""

from typing import Any

from campaigns.models import Member
from campaigns.versions import version_of
from characters.models import Character
from characters.story import Story, StoryForm, story_of
from rules.sheets import BaseBuild


def choices(build: BaseBuild, story: Story) -> list[Any]:
    """What the builder replaces. The referee's exceptions are not part of it."""
    exceptions: Any = {"waived": True, "overrides": True, "picks": {"__all__": {"confirmed"}}}
    return [build.model_dump(mode="json", exclude=exceptions), story]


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
