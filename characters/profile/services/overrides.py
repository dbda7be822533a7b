"""The referee's last word on a sheet's numbers, and second thoughts about a waiver."""

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from characters.selectors import character_of
from characters.services.revising import revise
from rules.messages import Message


@action(Undo.REFEREE)
def override(act: Act, character_id: str, value: str, amount: int, reason: str = "") -> None:
    character = character_of(act.campaign, character_id)
    before = character.sheet
    build = before.build.replace(overrides=before.build.overrides | {value: amount})
    if build != before.build:
        revise(act, character, build=build)
        message = Message(
            "{name}'s {value} was set to {new}, from {old}",
            name=character.title,
            value=before.library.label(value),
            new=amount,
            old=before[value],
        )
        act.log_event("build", message, subject=character.id, detail=reason)


@action(Undo.REFEREE)
def lift_override(act: Act, character_id: str, value: str) -> None:
    character = character_of(act.campaign, character_id)
    build = character.sheet.build
    if value in build.overrides:
        after = revise(
            act, character, build=build.replace(overrides=without(build.overrides, value))
        )
        message = Message(
            "{name}'s {value} follows the rules again: {n}",
            name=character.title,
            value=after.library.label(value),
            n=after[value],
        )
        act.log_event("build", message, subject=character.id)


@action(Undo.REFEREE)
def withdraw_waiver(act: Act, character_id: str, code: str) -> None:
    character = character_of(act.campaign, character_id)
    build = character.sheet.build
    for problem in character.sheet.waived:
        if problem.code == code:
            revise(act, character, build=build.replace(waived=without(build.waived, code)))
            message = Message("A waiver for {name} was withdrawn", name=character.title)
            act.log_event("build", message, subject=character.id, detail=problem.message)


def without(exceptions: dict[str, int], key: str) -> dict[str, int]:
    return {each: amount for each, amount in exceptions.items() if each != key}
