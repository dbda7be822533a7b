"""The referee's exceptions: confirming a story condition, and waiving a broken rule."""

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.library.selectors.third_person import about_another
from characters.selectors import character_of, sheets_of
from characters.services.revising import revise
from rules.messages import Message, Refusal
from rules.terms import term
from rules.waivers import dormant, narrowed

CONFIRMED = EventKind("build.pick_confirmed", "{name}'s {pick} is confirmed")
WAIVED = EventKind("build.waived", "A rule was waived for {name}")
WAIVER_WITHDRAWN = EventKind("build.waiver_withdrawn", "A waiver for {name} was withdrawn")


@action(Who.REFEREE)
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
        act.log_event(CONFIRMED(name=character.title, pick=held.title), subject=character.id)


@action(Who.REFEREE)
def waive_problem(act: Act, character_id: str, key: str) -> None:
    character = character_of(act.campaign, character_id)
    sheet = character.sheet
    for problem in sheet.problems:
        if problem.key == key and problem.waivable:
            waivers = narrowed(sheet) | {key: problem.size}
            revise(act, character, build=sheet.build.replace(waived=waivers))
            sentence = WAIVED(name=character.title)
            act.log_event(sentence, subject=character.id, detail=about_another(problem.message))


@action(Who.REFEREE)
def withdraw_waiver(act: Act, character_id: str, code: str) -> None:
    character = character_of(act.campaign, character_id)
    sheet, waivers = character.sheet, narrowed(character.sheet)
    if code in waivers:
        in_use = {problem.key: problem.message for problem in sheet.waived}
        rule = in_use.get(code) or dict(dormant(sheet, act.campaign.system.rule_names))[code]
        del waivers[code]
        revise(act, character, build=sheet.build.replace(waived=waivers))
        act.log_event(WAIVER_WITHDRAWN(name=character.title), subject=character.id, detail=rule)


def narrow_waivers(act: Act) -> None:
    """Before entries change: tie each broad waiver to the rules that it excuses now."""
    for character in sheets_of(act.campaign):
        build = character.sheet.build
        if (waivers := narrowed(character.sheet)) != build.waived:
            revise(act, character, build=build.replace(waived=waivers))
