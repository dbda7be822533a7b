from typing import Any

from characters.story import Story
from rules.sheets import BaseBuild

EXCEPTIONS = ("waived", "overrides", "given")


def choices(build: BaseBuild, story: Story) -> list[Any]:
    """What the builder replaces. The referee's exceptions are not part of it."""
    exceptions: Any = dict.fromkeys(EXCEPTIONS, True) | {"picks": {"__all__": {"confirmed"}}}
    return [build.model_dump(mode="json", exclude=exceptions), story]


def with_exceptions_of(stored: BaseBuild, build: BaseBuild) -> BaseBuild:
    """The referee may have confirmed, waived or given something while the builder was open."""
    confirmed = {pick.identity for pick in stored.picks if pick.confirmed}
    picks = tuple(pick.replace(confirmed=pick.identity in confirmed) for pick in build.picks)
    return build.replace(picks=picks, **{name: getattr(stored, name) for name in EXCEPTIONS})
