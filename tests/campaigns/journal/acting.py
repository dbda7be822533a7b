"""Small actions that exercise the journal apart from any feature."""

from campaigns.journal.actions import Who, action
from campaigns.journal.audiences import EVERYONE
from campaigns.journal.events import EventKind
from campaigns.journal.models import Action
from campaigns.journal.services import undo
from characters.selectors import character_of
from characters.services.revising import revise

CHANGED = EventKind("play.test_changed", "Changed")


@action(Who.PLAYER)
def change(act, character, audience=EVERYONE, **by):
    character = character_of(act.campaign, character.id)
    state = character.sheet.state
    changes = {part: getattr(state, part) + amount for part, amount in by.items()}
    revise(act, character, state=state.replace(**changes))
    act.log_event(CHANGED(), subject=character.id, audience=audience, referee_detail="the numbers")
    return character.sheet.state.damage


def latest():
    return Action.objects.latest("id").id


def undo_latest(table):
    undo(table.referee.member, table.campaign.actions.latest("id").id)
