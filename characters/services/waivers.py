"""The referee's say on a sheet: confirming a story condition, and waiving a problem."""

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from characters.selectors import character_of
from characters.services.revising import revise
from rules.messages import Message, Refusal
from rules.terms import term


@action(Undo.REFEREE)
def confirm_pick(act: Act, character_id: str, entry: str, subject: str) -> None:
    character = character_of(act.campaign, character_id)
    sheet, identity = character.sheet, (entry, term(subject))
    held = next((each for each in sheet.holdings if each.identity == identity), None)
    if held is None:
        raise Refusal(Message("{name} no longer has that pick.", name=character.title))
    if held.waiting:
        picks = [
            p.replace(confirmed=True) if p.identity == identity else p for p in sheet.build.picks
        ]
        revise(act, character, build=sheet.build.replace(picks=picks))
        message = Message("{name}'s {pick} is confirmed", name=character.title, pick=held.title)
        act.log_event("build", message, subject=character.id)


@action(Undo.REFEREE)
def waive_problem(act: Act, character_id: str, code: str) -> None:
    character = character_of(act.campaign, character_id)
    build = character.sheet.build
    for problem in character.sheet.problems:
        if problem.code == code:
            revise(act, character, build=build.replace(waived=build.waived | {code: problem.size}))
            message = Message("A rule was waived for {name}", name=character.title)
            act.log_event("build", message, subject=character.id, detail=problem.message)
