"""The steps that the services for money and for items share."""

from campaigns.journal.actions import Act
from campaigns.journal.events import EventKind, Sentence
from characters.gear.selectors import Holder, Inventory, PartyStash
from characters.services.revising import revise
from rules.belongings import Belongings
from rules.messages import Message, Refusal, Text

RECEIVED = EventKind("gear.received", "{what} went to {name}")
UNSTASHED = EventKind("gear.unstashed", "{name} took {what} from the stash")
STASHED = EventKind("gear.stashed", "{name} put {what} in the stash")
GOT = EventKind("gear.got", "{taker} got {what} from {giver}")
GAVE = EventKind("gear.gave", "{giver} gave {what} to {taker}")


def store(act: Act, holder: Holder, belongings: Belongings) -> None:
    if isinstance(holder, PartyStash):
        if holder.row.loaded is None:  # off the record, so that Undo reverses only this change
            holder.row.belongings = Belongings().to_json()
            holder.row.save()
        holder.belongings, holder.row.belongings = belongings, belongings.to_json()
        act.save(holder.row)
    elif holder.character.is_draft:
        raise Refusal(Message("Finish building {name} first.", name=holder.title))
    else:
        state = holder.character.sheet.state.replace(belongings=belongings)
        revise(act, holder.character, state=state)


def check_can_act(holder: Holder) -> None:
    """The dead and the retired trade and equip nothing. What they had can still be handed on."""
    if isinstance(holder, Inventory) and not (
        holder.character.is_active or holder.character.is_draft
    ):
        raise Refusal(Message("{name} is not in play.", name=holder.title))


def log(act: Act, sentence: Sentence, holder: Holder, detail: Text = "") -> None:
    act.log_event(sentence, subject=holder.subject, detail=detail)


def log_handover(act: Act, what: Text, giver: Holder, taker: Holder) -> None:
    """Each character's own history has a line for it."""
    if isinstance(giver, PartyStash):
        log(act, UNSTASHED(name=taker.title, what=what), taker)
    elif isinstance(taker, PartyStash):
        log(act, STASHED(name=giver.title, what=what), giver)
    else:
        log(act, GOT(giver=giver.title, taker=taker.title, what=what), taker)
        log(act, GAVE(giver=giver.title, taker=taker.title, what=what), giver)
