"""An action as it is written: what it takes, costs, aims at, rolls and does."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.costs import Costs, costing
from rules.durations import Time
from rules.messages import Message, Text, listed, sentences
from rules.outcomes import RESULTS, Outcome
from rules.records import Ask, Name, Names, Row, Scope
from rules.rolls import Roll
from rules.triggers import Trigger
from rules.whens import Comparison

# Before its roll, only a trigger has a margin and damage dealt: those of whatever set it off.
AIMED = Scope.TARGET | Scope.MARGIN | Scope.DEALT


TAKES = {
    "turn": Message("the turn"),
    "attack": Message("one of the turn's attacks"),
    "nothing": Message("no time"),
}
Aim = Literal["self", "one", "several", "allies", "foes"]
AIMS = {
    "self": Message("its user"),
    "one": Message("one target"),
    "several": Message("several targets"),
    "allies": Message("all allies"),
    "foes": Message("all foes"),
}


class Action(Row):
    """Used at will or, with a `trigger`, set off. A trigger's one target is the other party."""

    label: ClassVar = Message("An action")
    sentence: ClassVar = Message("Takes {takes} and costs {costs}. Aim at {aim}. {roll} {outcomes}")

    name: Annotated[Name, Ask(Message("Name"), Message("Empty means the entry's name."))] = ""
    trigger: Annotated[Trigger | None, Ask(Message("Set off"), blank=Message("by its user"))] = None
    takes: Annotated[Literal["turn", "attack", "nothing"], Ask(Message("Takes"), options=TAKES)] = (
        "turn"
    )
    time: Annotated[Time | None, Ask(Message("Outside a fight, it goes on"))] = None
    costs: Costs = ()
    aim: Annotated[Aim, Ask(Message("Aims at"), options=AIMS)] = "self"
    roll: Annotated[Roll | None, Ask(Message("Rolls"), amount=AIMED, blank=Message("No roll"))] = (
        None
    )
    only_if: Annotated[Comparison | None, Ask(Message("Only if"), amount=AIMED)] = None
    outcomes: Annotated[
        tuple[Outcome, ...], Field(min_length=1, max_length=10), Ask(Message("Does"), amount=AIMED)
    ]

    def describe(self, names: Names) -> Text:
        parts: list[Text] = []
        if self.trigger is None and self.takes != "turn":
            parts.append(Message("Takes {takes}", takes=TAKES[self.takes]))
        if self.trigger is None and self.time:
            parts.append(Message("Outside a fight, takes {time}", time=self.time.length(names)))
        if self.only_if:
            parts.append(Message("Only if {comparison}", comparison=self.only_if.describe(names)))
        if self.costs:
            parts.append(Message("Costs {costs}", costs=costing(self.costs, names)))
        if self.aim == "one" and self.trigger:
            parts.append(Message("Aims at the other party"))
        elif self.aim != "self":
            parts.append(Message("Aims at {aim}", aim=AIMS[self.aim]))
        if self.roll:
            parts.append(self.roll.describe(names))
        text = sentences([*parts, *self._results(names)])
        certain = all(each.on in ("success", "always") for each in self.outcomes)
        if self.trigger and certain and not parts:
            does = self._does("success", "always", names=names)
            text = Message("{when}, it {does}", when=self.trigger.describe(names), does=does)
        elif self.trigger:
            text = Message("{name}: {rule}", name=self.trigger.describe(names), rule=text)
        return Message("{name}: {rule}", name=Message(self.name), rule=text) if self.name else text

    def _does(self, *results: str, names: Names) -> Text:
        return listed(each.describe(names) for each in self.outcomes if each.on in results)

    def _results(self, names: Names) -> list[Text]:
        found: list[Text] = []
        for result, when in RESULTS.items():
            if does := self._does(result, names=names):
                certain = result == "always" or (result == "success" and not self.roll)
                found.append(
                    Message("It {does}", does=does)
                    if certain
                    else Message("{when}, it {does}", when=when, does=does)
                )
        return found
