from dataclasses import dataclass
from functools import cached_property

from campaigns.core.versions import version_of
from campaigns.library.selectors.impact import Impact, impact_on
from campaigns.library.selectors.proposals import as_approved, proposals_among, versions_of
from characters.builder.selectors import choices, with_exceptions_of
from characters.models import Character
from characters.rebuilds.models import Rebuild
from rules.library import Entry
from rules.sheets import BaseBuild


def build_version(character: Character) -> str:
    """The version of the build that a request made now would replace."""
    return version_of(choices(character.sheet.build, {}))


@dataclass
class RebuildRequest:
    """A request beside the sheet that it would change."""

    character: Character
    rebuild: Rebuild

    @cached_property
    def build(self) -> BaseBuild:
        asked = self.character.campaign.system.build.model_validate(self.rebuild.build)
        return with_exceptions_of(self.character.sheet.build, asked)

    @cached_property
    def proposals(self) -> list[Entry]:
        """The proposals that a request adds to the sheet.

        Granting the request approves them, which ends their editing.
        """
        sheet = self.character.sheet
        return proposals_among(self.build.uses() - sheet.build.uses(), sheet.library.whole)

    @property
    def impact(self) -> Impact:
        library = self.character.sheet.library.whole.including(*as_approved(self.proposals))
        return impact_on(self.character, build=self.build, library=library.in_force)

    @property
    def stale(self) -> bool:
        return self.rebuild.basis != build_version(self.character)

    @property
    def version(self) -> str:
        return f"{version_of(self.rebuild.build)} {versions_of(self.proposals)}".strip()
