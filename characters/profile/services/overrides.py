"""Overrides: the referee holds one of a sheet's values at a number."""

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from characters.selectors import character_of
from characters.services.revising import revise

OVERRIDDEN = EventKind("build.overridden", "{name}'s {value} was set to {new}, from {old}")
LIFTED = EventKind("build.override_lifted", "{name}'s {value} follows the rules again: {n}")


@action(Who.REFEREE)
def override(act: Act, character_id: str, value: str, amount: int, reason: str = "") -> None:
    character = character_of(act.campaign, character_id)
    before = character.sheet
    build = before.build.replace(overrides=before.build.overrides | {value: amount})
    if build != before.build:
        revise(act, character, build=build)
        label = before.library.label(value)
        sentence = OVERRIDDEN(name=character.title, value=label, new=amount, old=before[value])
        act.log_event(sentence, subject=character.id, detail=reason)


@action(Who.REFEREE)
def lift_override(act: Act, character_id: str, value: str) -> None:
    character = character_of(act.campaign, character_id)
    build = character.sheet.build
    if value in build.overrides:
        others = {key: amount for key, amount in build.overrides.items() if key != value}
        after = revise(act, character, build=build.replace(overrides=others))
        sentence = LIFTED(name=character.title, value=after.library.label(value), n=after[value])
        act.log_event(sentence, subject=character.id)
