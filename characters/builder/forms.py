"""What the builder's form is in any system."""

from typing import Any

from django import forms

from campaigns.core.versions import version_of
from campaigns.models import Member
from characters.builder.drafts import page_version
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
        version = version_of(choices(character.sheet.build, story_of(character)))
        self.initial["version"] = page_version(version)
        self.saved = not self.is_bound
        set_aside = character.draft.get("set_aside")
        self.set_aside = version_of(set_aside) if set_aside else ""
        self.fields["name"].required = not character.is_draft or "finish" in self.data

    def mark_saved(self, version: str) -> None:
        self.saved, self.data = True, self.query.copy()
        self.data["version"] = page_version(version)

    @property
    def unsaved_fields(self) -> list[forms.BoundField]:
        """Those whose typed value a draft could not keep. An empty name is kept, as empty."""
        rejected = [name for name in self.errors if name in self.fields]
        if self.has_error("name", "required"):
            rejected.remove("name")
        return [self[name] for name in rejected]

    @property
    def has_unsaved_text(self) -> bool:
        return any(isinstance(each.field, forms.CharField) for each in self.unsaved_fields)

    def build(self) -> BaseBuild:
        """The build as typed, except that a field with an error keeps its stored value."""
        raise NotImplementedError

    def context(self, sheet: Any) -> dict[str, Any]:
        """What the system's template needs beside the sheet."""
        raise NotImplementedError
