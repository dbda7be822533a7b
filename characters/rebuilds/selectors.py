from campaigns.core.versions import version_of
from campaigns.library.selectors.impact import Impact, impact_on
from characters.builder.selectors import choices, with_exceptions_of
from characters.models import Character
from characters.rebuilds.models import Rebuild


def basis_of(character: Character) -> str:
    return version_of(choices(character.sheet.build, {}))


def impact_of(rebuild: Rebuild, character: Character) -> Impact:
    asked = character.campaign.system.build.model_validate(rebuild.build)
    return impact_on(character, build=with_exceptions_of(character.sheet.build, asked))
