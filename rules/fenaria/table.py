"""Fenária's table. The fight's turns are here, over `table_meter` and `table_attacks`."""

from typing import Any, ClassVar

from rules.bearers import Bearer
from rules.fenaria.attempts import Attempt, attempt
from rules.fenaria.combat import Fight, Turn
from rules.fenaria.contests import TwoDice
from rules.fenaria.fighters import Fighter
from rules.fenaria.npcs import Npc
from rules.fenaria.sheet import evaluate
from rules.fenaria.state import Wounds
from rules.fenaria.table_attacks import Attacks, FenariaChoices
from rules.messages import Message, Text
from rules.records import Record
from rules.table import tables
from rules.table.actors import Actor
from rules.table.replays import TURN, Replay
from rules.table.resolver import Resolution


class Table(Attacks):
    actor_type = Fighter
    choices: ClassVar = FenariaChoices
    npc_type: ClassVar = Npc
    unhurt: ClassVar = Wounds()

    def revised(self, sheet: Any, state: Any) -> Bearer:
        return evaluate(sheet.build, state, sheet.xp, sheet.library, sheet.house_rules).bearer

    def repeat(self, replay: Replay, typed: str) -> None:
        actor = self.actors[replay.actor]
        if replay.move == "test":
            first = Attempt.model_validate(replay.terms)
            keys = [edge.key for edge in first.edges]
            again = attempt(first.terms, actor.bearer, keys).replace(stake=first.stake)
            self.test(actor, again, typed=typed)
        elif replay.move == "attack":
            self.attack(actor, self.replayed_choices(replay, typed))
        elif replay.move == "vitality":
            self.roll_vitality(actor, self.replayed_choices(replay, typed))
        else:
            super().repeat(replay, typed)

    # The fight

    @property
    def acting(self) -> Fighter | None:
        return self.fight.acting if self.fight else None

    def in_fight(self, actor: Fighter) -> bool:
        return self.fight is not None and actor.turn_taker.id in self.fight.fighters

    def is_put_off(self, actor: Fighter, by: Actor | None = None) -> bool:
        return self.fight is not None and self.fight.is_put_off(actor.turn_taker)

    def start_fight(self) -> None:
        self.fight = Fight((), Turn())

    def seat(self, actor: Fighter) -> None:
        self.under_way().join(actor)

    def unseat(self, actor: Fighter) -> None:
        fight = self.under_way()
        if actor is fight.acting and fight.begun:
            self.end_turn_of(actor)
        fight.leave(actor)

    def drop_fight(self) -> None:
        """Forget the fight, with its grabs and stances."""
        self.fight = None
        for actor in self.actors.values():
            actor.stance = Fighter.stance

    def end_turn(self, actor: Fighter | None = None) -> None:
        self.under_way().end_turn()

    def turn_refusal(self, actor: Fighter, takes: str) -> Text:
        fight = self.under_way()
        if fight.acting is None or fight.waiting:
            return fight.holdup
        if actor.turn_taker is not fight.acting or fight.over:
            return tables.NOT_YOUR_TURN
        if takes == "turn" and fight.attacks:
            return Message("A turn is attacks or one other action, never both.")
        return ""

    def spend_turn(self, resolution: Resolution) -> None:
        """A roll against Defense that misses ends the turn, and earns a ready target's counter."""
        fight, use, contest = self.under_way(), resolution.use, resolution.contest
        at_defense = isinstance(contest, TwoDice) and contest.at_defense
        missed = [
            e for e, verdict in resolution.verdicts.items() if at_defense and not verdict.success
        ]
        for target in missed:
            if isinstance(target, Fighter) and target is not use.actor and self._is_ready(target):
                fight.counters.append((target.id, use.actor.id))
        if use.action.takes == "attack":
            fight.count_attack(missed=len(missed) == len(use.targets))
        elif use.action.takes == "turn":
            fight.finish_turn()

    def play_on(self) -> None:
        if (fight := self.fight) is None:
            return
        while fight.newcomers:
            newcomer = fight.newcomers.pop(0)
            if newcomer.id not in fight.opened and self.open_fight_for(newcomer):
                fight.opened.append(newcomer.id)
        skips = len(fight.fighters)  # so that it stops, even if nobody ever gets to act
        fight.let_go()
        checked = None  # only an update can call for a test
        while True:
            acting = fight.acting
            if acting and fight.takes_up():
                if fight.begins():
                    self.begin_turn_of(acting)
                else:
                    self.resume_turn_of(acting)
            elif checked != self.updates:
                if fight.waiting:
                    return
                checked = self.updates
            elif fight.counters:
                self._counter(*fight.counters.pop(0))
            elif acting is None:
                if not fight.next_place():
                    return
            elif fight.over or not acting.up:
                self.end_turn_of(acting)
                fight.close_turn()
            elif not acting.can_act and skips and any(e.can_act for e in fight.fighters.values()):
                self.tell("play.cannot_act", acting)
                fight.finish_turn()
                skips -= 1
            else:
                return

    def fight_parts(self) -> dict[str, Record]:
        if self.fight is None:
            return {}
        stances = {f"stance:{key}": each.stance for key, each in self.fight.fighters.items()}
        return {TURN: self.fight.turn, **stances}

    def set_fight_part(self, name: str, part: Any) -> None:
        if name == TURN:
            self.under_way().go_to(part)
        else:
            self.actors[name.removeprefix("stance:")].stance = part
