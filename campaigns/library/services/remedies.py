"""After a change to the rules: telling a character of it, and waiving or refunding what broke."""

from collections.abc import Mapping

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.library.selectors.impact import Impact
from characters.describing import build_changes
from characters.selectors import character_of
from characters.services.revising import revise
from characters.services.waivers import waive_problem
from rules.messages import Message
from rules.requirements import with_subject
from rules.terms import term

Remedies = Mapping[str, str]  # a character's id → "waive" or "refund"


def settle(act: Act, impact: Impact, news: Message, remedies: Remedies) -> None:
    """Once a change is saved: tell the character, then apply what the referee chose for them."""
    character, detail = impact.character, impact.in_words
    if character.is_active:
        act.log_event("library", news, subject=character.id, detail=detail)
    elif character.is_draft and impact.matters and character.player_id != act.member.id:
        reader = character.player_id
        act.log_event(
            "library", news, subject=character.id, detail=detail, secret=True, reader=reader
        )
    match remedies.get(character.id):
        case "waive":
            for problem in impact.problems:
                waive_problem(act, character.id, problem.code)
        case "refund":
            for pick in impact.troubled_picks:
                refund_pick(act, character.id, pick.entry, pick.subject)


@action(Undo.REFEREE)
def refund_pick(act: Act, character_id: str, entry: str, subject: str) -> None:
    """Take a pick off the sheet, which frees what it cost."""
    character = character_of(act.campaign, character_id)
    before = character.sheet
    kept = tuple(pick for pick in before.build.picks if pick.identity != (entry, term(subject)))
    if kept != before.build.picks:
        after = revise(act, character, build=before.build.replace(picks=kept))
        pick = with_subject(before.library.name(entry), subject)
        message = Message("{name}'s pick of {pick} was refunded", name=character.title, pick=pick)
        act.log_event("build", message, subject=character.id, detail=build_changes(before, after))
