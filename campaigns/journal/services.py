"""Taking an action back, unless that would leave the library unsound or lacking."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.journal.undo import reverse
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import library_for
from campaigns.library.selectors.holders import stash_and_npcs
from campaigns.library.selectors.search import full_text
from campaigns.library.services.entries import refuse_faults
from campaigns.models import Campaign
from campaigns.queries import compiled
from campaigns.sessions.models import GameSession
from characters.models import Character
from characters.rebuilds.models import Rebuild
from rules.field_specs import passages
from rules.library import Library
from rules.messages import Message, Refusal, Text


@action(Undo.NOBODY)
def undo(act: Act, action_id: int) -> None:
    before, lacking = library_for(act.member), missing_entries(act.campaign)
    reverse(act, action_id)
    after = library_for(act.member)
    if missing_entries(act.campaign) - lacking:
        raise Refusal(
            Message("That cannot be undone now: a library entry would be in use, but gone.")
        )
    try:
        restored = [entry for key, entry in after.items() if entry != before.get(key)]
        refuse_faults(act.member, restored, before, after)
    except Refusal as fault:
        message = Message("That cannot be undone now. {reason}", reason=fault.message)
        raise Refusal(message) from None
    # An undo cannot itself be undone, so what the referee wrote stays readable in history.
    for topic, message, text in list(_writing_lost(act, before, after)):
        act.log_event(topic, message, detail=text, secret=True)


def _writing_lost(act: Act, before: Library, after: Library) -> Iterator[tuple[str, Message, Text]]:
    for change in act.changes:
        gone = change["before"] if change["after"] is None else None
        if gone and change["model"] == GameSession._meta.label_lower and gone["recap"]:
            yield "xp", Message("The recap of the undone session"), gone["recap"]
    for key in sorted({event.subject for event in act.events} & before.keys()):
        entry = before[key]
        if key not in after or passages(entry) != passages(after[key]):
            message = Message("{name}, as it read before the undo", name=entry.title)
            yield "library", message, full_text(entry, before)


def missing_entries(campaign: Campaign) -> set[str]:
    """The keys that something in the campaign names, and that its library lacks."""
    system, library = campaign.system, library_of(campaign)
    named = {key for entry in library.values() for key in entry.mentions()}
    for build, state in _builds(campaign.id):
        named |= system.build.model_validate(build).uses()
        named |= system.state.model_validate(state).uses()
    for asked_for in _rebuilds(campaign.id):
        named |= system.build.model_validate(asked_for).uses()
    for holder in stash_and_npcs(campaign):
        named |= holder.keys
    return named - set(library)


@compiled
def _builds(campaign_id: str) -> QuerySet[Character, Any]:
    return Character.objects.filter(campaign=campaign_id).values_list("build", "state")


@compiled
def _rebuilds(campaign_id: str) -> QuerySet[Rebuild, Any]:
    return Rebuild.objects.filter(character__campaign=campaign_id).values_list("build", flat=True)
