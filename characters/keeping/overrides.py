"""The referee's last word on a sheet's numbers, and second thoughts about a waiver."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Form, WholeField
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.wording import say
from characters.revising import revise
from characters.roster import character_of
from rules.messages import Message
from rules.records import MAX_SCORE
from rules.system import AnySheet


class OverrideForm(Form):
    value = forms.ChoiceField(label=_("Value"))
    amount = WholeField(label=_("Set to"), min_value=0, max_value=MAX_SCORE)
    reason = forms.CharField(
        label=_("Why"), max_length=200, required=False, help_text=_("The whole table can read it.")
    )

    def __init__(self, data: Any, sheet: AnySheet) -> None:
        super().__init__(data)
        names = {
            key: Message("{value} (now {n})", value=sheet.library.label(key), n=sheet[key])
            for key in sheet.values
        }
        self.offer("value", ((key, say(name)) for key, name in names.items()))


@action(Undo.REFEREE)
def override(act: Act, character_id: str, value: str, amount: int, reason: str = "") -> None:
    character = character_of(act.campaign, character_id)
    before = character.sheet
    build = before.build.but(overrides=before.build.overrides | {value: amount})
    if build != before.build:
        revise(act, character, build=build)
        message = Message(
            "{name}'s {value} was set to {new}, from {old}",
            name=character.title,
            value=before.library.label(value),
            new=amount,
            old=before[value],
        )
        act.tell("build", message, subject=character.id, detail=reason)


@action(Undo.REFEREE)
def lift_override(act: Act, character_id: str, value: str) -> None:
    character = character_of(act.campaign, character_id)
    build = character.sheet.build
    if value in build.overrides:
        after = revise(act, character, build=build.but(overrides=without(build.overrides, value)))
        message = Message(
            "{name}'s {value} follows the rules again: {n}",
            name=character.title,
            value=after.library.label(value),
            n=after[value],
        )
        act.tell("build", message, subject=character.id)


@action(Undo.REFEREE)
def withdraw_waiver(act: Act, character_id: str, code: str) -> None:
    character = character_of(act.campaign, character_id)
    build = character.sheet.build
    for problem in character.sheet.waived:
        if problem.code == code:
            revise(act, character, build=build.but(waived=without(build.waived, code)))
            message = Message("A waiver for {name} was withdrawn", name=character.title)
            act.tell("build", message, subject=character.id, detail=problem.message)


def without(exceptions: dict[str, int], key: str) -> dict[str, int]:
    return {each: amount for each, amount in exceptions.items() if each != key}
