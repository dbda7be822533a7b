"""Money changing hands. Only a referee's gift or a sale brings any into the game."""

from decimal import Decimal

from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from characters.gear.holders import (
    Holder,
    PartyStash,
    holder_of,
    in_reach,
    party_among,
    recipient,
    tell,
    tell_handover,
    uses_money,
)
from rules.messages import Message, Refusal, dollars
from rules.trading import shares


@action()
def give_money(act: Act, giver_id: str, to: str, amount: Decimal) -> None:
    giver = in_reach(act.member, giver_id)
    taker = recipient(giver, act.campaign, to)
    pay(act, giver, amount)
    receive(act, taker, amount)
    tell_handover(act, dollars(amount), giver, taker)


@action()
def spend(act: Act, holder_id: str, amount: Decimal, reason: str = "") -> None:
    holder = in_reach(act.member, holder_id)
    pay(act, holder, amount)
    if isinstance(holder, PartyStash):
        message = Message("{amount} was spent from the stash", amount=dollars(amount))
    else:
        message = Message("{name} spent {amount}", name=holder.title, amount=dollars(amount))
    tell(act, message, holder, reason)


@action()
def split(act: Act, holder_id: str, amount: Decimal, among: list[str]) -> None:
    """Equal shares out of the stash or a purse. The odd cents go to the stash."""
    holder = in_reach(act.member, holder_id)
    pay(act, holder, amount)
    share_out(act, amount, among)
    message = Message("{amount} from {name} was split", amount=dollars(amount), name=holder.title)
    tell(act, message, holder)


@action(Undo.REFEREE)
def split_loot(act: Act, amount: Decimal, among: list[str]) -> None:
    """The referee's gift of new money, in equal shares."""
    share_out(act, amount, among)
    act.log_event("gear", Message("{amount} of loot was split", amount=dollars(amount)))


@action(Undo.REFEREE)
def grant_money(act: Act, holder_id: str, amount: Decimal, reason: str = "") -> None:
    holder = holder_of(act.campaign, holder_id)
    receive(act, holder, amount)
    message = Message("{what} went to {name}", what=dollars(amount), name=holder.title)
    tell(act, message, holder, reason)


def share_out(act: Act, amount: Decimal, among: list[str]) -> None:
    takers = party_among(act.campaign, among, "among")
    share, left_over = shares(amount, len(takers))
    if left_over:
        stash = PartyStash(act.campaign)
        receive(act, stash, left_over)
        tell(act, Message("The odd {amount} is in the stash", amount=dollars(left_over)), stash)
    with act.batch():
        for taker in takers:
            receive(act, taker, share)
            message = Message("{name}'s share is {amount}", name=taker.title, amount=dollars(share))
            tell(act, message, taker)


def pay(act: Act, holder: Holder, amount: Decimal) -> None:
    check_sum(act, amount)
    holder.keep(act, holder.belongings.paying(amount))


def receive(act: Act, holder: Holder, amount: Decimal) -> None:
    check_sum(act, amount)
    holder.keep(act, holder.belongings.receiving(amount))


def check_sum(act: Act, amount: Decimal) -> None:
    if not uses_money(act.campaign):
        raise Refusal(Message("This campaign plays without money."))
    if amount <= 0:
        raise Refusal(Message("Enter more than $0."), "amount")
