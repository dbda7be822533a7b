"""Before an action is used: whether it can be, on whom, at what price and with what odds."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, ClassVar

from rules.bearers import Usable
from rules.gear import Equipment
from rules.indexes import Hand
from rules.messages import Message, Refusal, Text
from rules.table import previews
from rules.table.actors import Actor, rolls_again
from rules.table.bills import Bill
from rules.table.changes import A
from rules.table.intents import is_hostile
from rules.table.previews import Offer, Preview
from rules.table.resolver import (
    aimed_at,
    eligible,
    reads_target,
    within_reach,
)
from rules.table.roster import Roster
from rules.table.uses import Choices, Use, switch_key


class Offering(Roster[A]):
    """Nothing here spends or rolls anything."""

    choices: ClassVar[type[Choices]] = Choices

    # What each game fills in

    @abstractmethod
    def turn_refusal(self, actor: A, takes: str) -> Text:
        """Why someone in the fight cannot spend the turn, or one of its attacks."""

    def hand_for(self, actor: A, usable: Usable) -> Hand | None:
        entry = usable.held.entry
        return actor.bearer.hand(entry) if isinstance(entry, Equipment) and entry.strikes else None

    def bill(self, use: Use) -> Bill:
        return Bill(use, use.action.costs)

    # Offers and previews

    def offers(self, actor: A) -> list[Offer]:
        offers = []
        for usable in actor.profile.actions:
            if usable.action.trigger is None:
                use = Use(actor, usable, choices=self.choices())
                bill = self.bill(use)
                price = [note.text for note in bill.price()]
                refusal = self._refusal(use, bill)
                hostile = is_hostile(usable.action, self.library)
                offers.append(
                    Offer(
                        usable.key, use.title, usable.held, usable.action, price, refusal, hostile
                    )
                )
        return offers

    def candidates(self, actor: A, offer: Offer | Usable) -> list[A]:
        """Whom an action reaches or, if targets are chosen, could reach: likeliest first."""
        action = offer.action
        if action.aim not in ("one", "several"):
            return aimed_at(self, Use(actor, Usable(offer.held, 0, action)))  # type: ignore[return-value]
        hostile = is_hostile(action, self.library) is not False

        def unlikely(each: Actor) -> tuple[bool, bool, bool]:
            wrong_side = (each.side == actor.side) == hostile
            return wrong_side, hostile and not each.up, (each is actor) == hostile

        return sorted(within_reach(self, actor), key=unlikely)  # type: ignore[arg-type]

    def reached(self, actor: A, usable: Usable, targets: Sequence[A]) -> list[A]:
        """The targets, among those given, on whom the action could be used now."""
        use = Use(actor, usable, choices=self.choices())
        if self._refusal(use, self.bill(use)):
            return []
        return [each for each in targets if eligible(use, [each])]

    def preview(self, actor: A, key: str, choices: Choices | None = None) -> Preview:
        use = self._use(actor, key, choices or self.choices())
        chosen = self._chosen(use) if use.action.aim in ("one", "several") else []
        use.targets = chosen or self.candidates(actor, use.usable)
        preview = self.preview_use(use)
        if chosen or use.action.aim not in ("one", "several"):
            return preview
        return preview._replace(dice=previews.dice_of(self, replace(use, targets=use.targets[:1])))

    def preview_use(self, use: Use) -> Preview:
        actor, targets = use.actor, use.targets
        switches = previews.switches_for(
            actor, targets, lambda each: previews.measure_use(self, replace(use), each)
        )
        with self.switched(actor, targets, use.choices):
            use = replace(use)
            contest = self.contest(use)
            return Preview(
                contest.describe(targets[0] if targets else actor) if contest else "",
                [*(contest.switches() if contest else ()), *switches],
                previews.dice_of(self, use),
                previews.chances_of(self, use),
            )

    @contextmanager
    def switched(self, actor: Actor, targets: Sequence[Actor], choices: Choices) -> Iterator[None]:
        """Within this, the chosen switches are on for the actor and the targets."""
        owners = dict.fromkeys((actor, *targets)) if choices.switches else {}
        for owner in owners:
            names, other = owner.bearer.index.switches, None if owner is actor else owner
            owner.switch_on(each for each in names if switch_key(each, other) in choices.switches)
        try:
            yield
        finally:
            for owner in owners:
                owner.switch_on(())

    # Checking one use

    def _use(self, actor: A, key: str, choices: Choices) -> Use:
        for usable in actor.profile.actions:
            if usable.key == key and usable.action.trigger is None:
                return Use(actor, usable, choices=choices, hand=self.hand_for(actor, usable))
        raise Refusal(Message("That action is no longer at hand."))

    def _refusal(self, use: Use, bill: Bill) -> Text:
        """Why an action cannot be used now, or nothing if it can.

        Rolling again is open to someone who has fainted, since it may be for that Vitality test.
        """
        actor: Any = use.actor
        action, entry, again = use.action, use.usable.held.entry, rolls_again(use.action)
        if not entry.approved:
            return Message("{name} awaits the referee's approval", name=use.title)
        if not again and (inability := self.inability(actor)):
            return inability
        if isinstance(entry, Equipment) and (bar := actor.profile.bearer.cannot_use(entry)):
            return Message("{name} keeps you from using it.", name=bar.held.shown)
        if not again and self.in_fight(actor):
            if action.time:
                return Message("It takes too long for a fight.")
            if action.takes != "nothing" and (refusal := self.turn_refusal(actor, action.takes)):
                return refusal
        if action.only_if and not reads_target(action.only_if) and not eligible(use, [actor]):
            return self._only_if(use)
        return bill.refusal()

    def inability(self, actor: A) -> Text:
        if not actor.up:
            return Message("The fallen cannot act.")
        if held := actor.profile.bars.get("act"):
            return Message("{name} keeps you from acting.", name=held.shown)
        return ""

    def _only_if(self, use: Use) -> Text:
        if use.action.only_if is None or use.is_secret:
            return Message("It cannot be used now.")
        return Message("Only if {comparison}", comparison=use.action.only_if.describe(self.library))

    def _chosen(self, use: Use) -> list[A]:
        return [self.find(each) for each in dict.fromkeys(use.choices.targets)]

    def _aim(self, use: Use) -> list[Actor]:
        aim, targets = use.action.aim, aimed_at(self, use)
        if aim in ("one", "several"):
            targets = [*self._chosen(use)]
            if not targets or (aim == "one" and len(targets) > 1):
                wanted = (
                    Message("Choose one target.") if aim == "one" else Message("Choose a target.")
                )
                raise Refusal(wanted, "targets")
            if any(each.dead for each in targets):
                raise Refusal(Message("Choose another target."), "targets")
            if not set(within_reach(self, use.actor)).issuperset(targets):
                raise Refusal(Message("Join the fight first."), "targets")
        if not targets:
            raise Refusal(Message("There is nobody for it to reach."), "targets")
        if not (targets := eligible(use, targets)):
            raise Refusal(self._only_if(use), "targets")
        return targets
