"""Taking an action back, unless that would pull a library entry from under whatever names it."""

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.journal.undo import reverse
from campaigns.library.store import library_of
from campaigns.models import Campaign
from campaigns.sessions.models import GameSession
from characters.gear.models import Stash
from rules.fenaria.belongings import Belongings
from rules.messages import Message, Refusal


@action(Undo.NOBODY)
def undo(act: Act, action_id: int) -> None:
    lacking = missing_entries(act.campaign)
    reverse(act, action_id)
    if missing_entries(act.campaign) - lacking:
        raise Refusal(
            Message("That cannot be undone now: a library entry would be in use, but gone.")
        )
    for change in act.changes:
        # An undo cannot itself be undone, so what the referee wrote stays readable in history.
        gone = change["before"] if change["after"] is None else None
        if gone and change["model"] == GameSession._meta.label_lower and gone["recap"]:
            message = Message("The recap of the undone session")
            act.tell("xp", message, detail=gone["recap"], secret=True)


def missing_entries(campaign: Campaign) -> set[str]:
    """The keys that something in the campaign names, and that its library lacks."""
    system, library = campaign.system, library_of(campaign)
    named = {key for entry in library.values() for key in entry.mentions()}
    for build, state in campaign.characters.values_list("build", "state"):
        named |= system.build.model_validate(build).uses()
        named |= system.state.model_validate(state).uses()
    for stored in Stash.objects.filter(campaign=campaign).values_list("belongings", flat=True):
        named |= {item.entry for item in Belongings.model_validate(stored).items if item.entry}
    return named - set(library)
