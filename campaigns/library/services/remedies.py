"""After a change to the rules: telling each character, and mending what it broke."""

from collections.abc import Mapping

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import only
from campaigns.journal.events import EventKind, Sentence
from campaigns.library.selectors.impact import Impact, impact_of_refund
from characters.selectors import character_of
from characters.services.revising import revise
from characters.services.waivers import confirm_pick, waive_problem
from rules.requirements import with_subject
from rules.terms import term

Remedies = Mapping[str, str]  # a character's id → "waive", "confirm" or "refund"

REFUNDED = EventKind("build.pick_refunded", "{name}'s pick of {pick} was refunded")


def notify_and_remedy(act: Act, impact: Impact, news: Sentence, remedies: Remedies) -> None:
    """Once a change is saved: tell the character, then apply what the referee chose for them."""
    character, detail = impact.character, impact.in_words
    if character.is_active:
        act.log_event(news, subject=character.id, detail=detail)
    elif character.is_draft and impact.matters and character.player_id != act.member.id:
        act.log_event(news, subject=character.id, detail=detail, audience=only(character.player_id))
    match remedies.get(character.id) if act.member.is_referee else None:
        case "waive":
            for problem in impact.problems:
                waive_problem(act, character.id, problem.key)
        case "confirm":
            for held in impact.suspended:
                confirm_pick(act, character.id, held.entry.key, held.subject)
        case "refund":
            for pick in impact.troubled_picks:
                refund_pick(act, character.id, pick.entry, pick.subject)


@action(Who.REFEREE)
def refund_pick(act: Act, character_id: str, entry: str, subject: str) -> None:
    """Take a pick off the sheet, which frees what it cost."""
    character = character_of(act.campaign, character_id)
    sheet = character.sheet
    if picks := [pick for pick in sheet.build.picks if pick.identity == (entry, term(subject))]:
        impact = impact_of_refund(character, sheet, picks)
        revise(act, character, build=impact.after.build)
        sentence = REFUNDED(
            name=character.title, pick=with_subject(sheet.library.name(entry), subject)
        )
        act.log_event(sentence, subject=character.id, detail=impact.in_words)
