"""Money changing hands. Only a referee's gift or a sale brings any into the game."""

from decimal import Decimal

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from characters.gear.selectors import (
    Holder,
    PartyStash,
    editable_holder,
    holder_of,
    party_among,
    recipient,
    uses_money,
)
from characters.gear.services.belongings import RECEIVED, check_can_act, log, log_handover, store
from rules.messages import Message, Refusal, dollars
from rules.trading import shares

SPENT_FROM_STASH = EventKind("gear.spent_from_stash", "{amount} was spent from the stash")
SPENT = EventKind("gear.spent", "{name} spent {amount}")
SPLIT = EventKind("gear.split", "{amount} from {name} was split")
LOOT_SPLIT = EventKind("gear.loot_split", "{amount} of loot was split")
ODD_CENTS = EventKind("gear.odd_cents", "The odd {amount} is in the stash")
SHARE = EventKind("gear.share", "{name}'s share is {amount}")


@action(Who.PLAYER)
def give_money(act: Act, giver_id: str, to: str, amount: Decimal) -> None:
    giver = editable_holder(act.member, giver_id)
    taker = recipient(giver, act.campaign, to)
    pay(act, giver, amount)
    receive(act, taker, amount)
    log_handover(act, dollars(amount), giver, taker)


@action(Who.PLAYER)
def spend(act: Act, holder_id: str, amount: Decimal, reason: str = "") -> None:
    holder = editable_holder(act.member, holder_id)
    check_can_act(holder)
    pay(act, holder, amount)
    if isinstance(holder, PartyStash):
        sentence = SPENT_FROM_STASH(amount=dollars(amount))
    else:
        sentence = SPENT(name=holder.title, amount=dollars(amount))
    log(act, sentence, holder, reason)


@action(Who.PLAYER)
def split(act: Act, holder_id: str, amount: Decimal, among: list[str]) -> None:
    """Equal shares out of the stash or a purse. The odd cents go to the stash."""
    holder = editable_holder(act.member, holder_id)
    pay(act, holder, amount)
    share_out(act, amount, among)
    sentence = SPLIT(amount=dollars(amount), name=holder.title)
    log(act, sentence, holder)


@action(Who.REFEREE)
def split_loot(act: Act, amount: Decimal, among: list[str]) -> None:
    """The referee's gift of new money, in equal shares."""
    share_out(act, amount, among)
    act.log_event(LOOT_SPLIT(amount=dollars(amount)))


@action(Who.REFEREE)
def grant_money(act: Act, holder_id: str, amount: Decimal, reason: str = "") -> None:
    holder = holder_of(act.campaign, holder_id)
    receive(act, holder, amount)
    sentence = RECEIVED(what=dollars(amount), name=holder.title)
    log(act, sentence, holder, reason)


def share_out(act: Act, amount: Decimal, among: list[str]) -> None:
    takers = party_among(act.campaign, among, "among")
    share, left_over = shares(amount, len(takers))
    if left_over:
        stash = PartyStash(act.campaign)
        receive(act, stash, left_over)
        log(act, ODD_CENTS(amount=dollars(left_over)), stash)
    with act.batch():
        for taker in takers:
            receive(act, taker, share)
            sentence = SHARE(name=taker.title, amount=dollars(share))
            log(act, sentence, taker)


def pay(act: Act, holder: Holder, amount: Decimal) -> None:
    check_sum(act, amount)
    store(act, holder, holder.belongings.paying(amount))


def receive(act: Act, holder: Holder, amount: Decimal) -> None:
    check_sum(act, amount)
    store(act, holder, holder.belongings.receiving(amount))


def check_sum(act: Act, amount: Decimal) -> None:
    if not uses_money(act.campaign):
        raise Refusal(Message("This campaign plays without money."))
    if amount <= 0:
        raise Refusal(Message("Enter more than $0."), "amount")
