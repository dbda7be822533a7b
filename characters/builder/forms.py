"""What the builder's form is in any system."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from django import forms

from campaigns.core.versions import version_of
from campaigns.models import Member
from characters.builder.drafts import page_version
from characters.builder.offers import Offers, sort_offers
from characters.builder.selectors import choices
from characters.builder.suggestions import Suggestion, suggestions_for
from characters.forms import StoryForm
from characters.models import Character
from characters.story import story_of
from rules.messages import Message, Refusal, Text
from rules.ready_made import ReadyMade
from rules.sheets import BaseBuild
from rules.system import AnySheet


class BuildForm(StoryForm):
    """Each system adds its own fields, and shows them in `<system>/builder.html`."""

    ready_made: ClassVar[tuple[ReadyMade, ...]] = ()

    def __init__(self, data: Any, member: Member, character: Character) -> None:
        super().__init__(data, character)
        self.member = member
        # Offered even if retired or hidden, unless the hidden entry was never the player's choice.
        sheet = character.sheet
        self.held = sheet.build.replace(given=()).uses()
        self.held |= {each.entry.key for each in sheet.holdings if not each.entry.hidden}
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

    def suggestions(self) -> list[Suggestion]:
        return suggestions_for(self.character, self.ready_made)

    def chosen_ready_made(self) -> ReadyMade:
        for each in self.ready_made:
            if each.key == self.query.get("ready_made"):
                return each
        raise Refusal(Message("Choose one of the ready-made characters."))

    def last_obstacle(self, sheet: AnySheet) -> Text:
        """Why a draft that breaks no rule still cannot be finished, such as unspent points."""
        try:
            if self.character.is_draft and not sheet.problems:
                self.member.campaign.system.finish(sheet)
        except Refusal as refusal:
            return refusal.message
        return ""

    def sorter(self, sheet: AnySheet, offer: Callable[..., Any]) -> Callable[..., Offers]:
        """`sort_offers` for this sheet, given its game's function of a sheet and an entry."""
        unpicked = None
        if sheet.build.picks:
            bare = self.member.campaign.system.revise(sheet, build=sheet.build.replace(picks=()))
            unpicked = partial(offer, bare)
        return partial(sort_offers, offer=partial(offer, sheet), unpicked=unpicked)

    def build(self) -> BaseBuild:
        """The build as typed, except that a field with an error keeps its stored value."""
        raise NotImplementedError

    def context(self, sheet: Any) -> dict[str, Any]:
        """What the system's template needs beside the sheet."""
        raise NotImplementedError
