"""The party and any fight, between their rows and the rules."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from campaigns.journal.audiences import secret_if
from campaigns.journal.events import EventKind
from campaigns.library.cache import library_of
from campaigns.table.models import Roll
from campaigns.table.scene import MOVED_ON, NO_FIGHT, BaseScene
from campaigns.table.selectors import open_rolls
from characters.models import Character
from rules.fenaria.attempts import Attempt
from rules.fenaria.combat import Fight, Turn
from rules.fenaria.entries import Condition
from rules.fenaria.fighters import Fighter, Stance, character_fighter, npc_fighter
from rules.fenaria.house_rules import HouseRules
from rules.fenaria.npcs import Npc
from rules.fenaria.state import State, Wounds
from rules.fenaria.system import FENARIA
from rules.messages import Message, Refusal, Text
from rules.npcs import BaseFight, Seen, next_numbers, numbered
from rules.records import Key, Record

AFFLICTED = EventKind("play.afflicted", "{name} is now {condition}")
CURED = EventKind("play.cured", "{name} is no longer {condition}")
COUNTERED = EventKind("play.countered", "{name} counters {target} for {damage}")


class Foe(Record):
    """An NPC in the fight."""

    npc: Npc
    number: int = 0  # among its namesakes
    seen: Seen = "shown"
    met: bool = False  # players saw it before it was hidden, so it keeps its number
    wounds: Wounds = Wounds()

    @property
    def is_known(self) -> bool:
        return self.met or self.seen != "hidden"

    @property
    def name(self) -> str:
        return numbered(self.npc.name, self.number)

    @property
    def title(self) -> Text:
        if self.seen != "hidden":
            return self.name
        if self.met:
            return Message("{name} (out of sight)", name=self.name)
        return Message("{name} (hidden)", name=self.name)


class FightState(BaseFight):
    turn: Turn
    stances: dict[Key, Stance]  # of everyone in the fight
    foes: dict[Key, Foe]

    def uses_by_npc(self) -> list[tuple[Text, set[str]]]:
        return [
            (foe.title, {*foe.npc.uses(), *foe.wounds.conditions}) for foe in self.foes.values()
        ]


class Scene(BaseScene[Fighter]):
    system = FENARIA

    def load(self, stored: Any) -> None:
        campaign = self.member.campaign
        self.library = library_of(campaign).in_force
        self.house_rules: HouseRules = campaign.house_rules
        party = self.characters.values()
        self.fighters = {each.id: character_fighter(each.id, each.sheet) for each in party}
        self.foes: dict[str, Foe] = {}
        self.fight: Fight | None = None
        if stored:
            state = FightState.model_validate(stored)
            for foe_id, foe in state.foes.items():
                self.add_foe(foe_id, foe)
            fighting = [each for each in self.fighters.values() if each.id in state.stances]
            for fighter in fighting:
                fighter.stance = state.stances[fighter.id]
            self.fight = Fight(fighting, state.turn)

    def fight_state(self) -> FightState | None:
        if self.fight is None:
            return None
        fighters = self.fight.fighters
        foes = {
            foe_id: foe.replace(wounds=fighters[foe_id].wounds)
            for foe_id, foe in self.foes.items()
            if foe_id in fighters
        }
        stances = {each.id: each.stance for each in fighters.values()}
        return FightState(turn=self.fight.turn, stances=stances, foes=foes)

    def changed_states(self) -> Iterator[tuple[Character, State]]:
        for character in self.characters.values():
            state = character.sheet.state
            wounds = dict(self.fighters[character.id].wounds)
            if any(getattr(state, name) != value for name, value in wounds.items()):
                yield character, state.replace(**wounds)

    @cached_property
    def rolls(self) -> list[Roll]:
        """As they were before any action, which rolls at most once for anyone."""
        return open_rolls(self.member)

    # The fight, as it is and as it is seen

    def under_way(self) -> Fight:
        if self.fight is None:
            raise Refusal(NO_FIGHT)
        return self.fight

    def public_fight(self) -> Fight:
        """As if the hidden were not there, so that neither their turns nor their wounds show."""
        hidden = {foe_id for foe_id, foe in self.foes.items() if foe.seen == "hidden"}
        return self.under_way().without(hidden)

    def fight_in_view(self) -> Fight:
        return self.under_way() if self.member.is_referee else self.public_fight()

    @property
    def round(self) -> int | None:
        return self.fight_in_view().round if self.fight else None

    @property
    def moment(self) -> str:
        """Names the move that comes next, so that one sent late never lands on another."""
        if self.row is None or self.fight is None:
            return ""
        turn = self.fight_in_view().turn
        return f"{self.row.id}-{turn.round}-{turn.acting}-{turn.attacks}"

    def check_moment(self, seen: str) -> None:
        if seen and seen != self.moment:
            raise Refusal(MOVED_ON)

    def players_view(self) -> object:
        if self.fight is None:
            return None
        fight = self.public_fight()
        order = [(each.id, each.stance.restraint) for each in fight.order()]
        return fight.round, fight.turn.acting, order

    def holds_up_players(self) -> bool:
        if self.fight is None:
            return False
        return any(
            each and self.is_hidden(each) for each in (self.fight.acting, *self.fight.waiting)
        )

    # Who is in it

    def npc_seen(self, npc: Fighter) -> Seen:
        return self.foes[npc.id].seen

    def npc_name(self, npc: Fighter) -> Text:
        return self.foes[npc.id].title

    def in_fight(self, fighter: Fighter) -> bool:
        return self.fight is not None and fighter.id in self.fight.fighters

    def start(self) -> None:
        self.fight = Fight((), Turn())

    def end(self) -> None:
        """Grabs and stances end with it. Damage and conditions stay."""
        self.fight = None

    def join(self, fighter: Fighter) -> None:
        self.under_way().join(fighter)

    def leave(self, fighter: Fighter) -> None:
        self.under_way().leave(fighter)

    def show(self, npc: Fighter) -> None:
        foe = self.foes[npc.id]
        number = foe.number if foe.met else self.next_numbers(foe.npc.name, 1, known=True)[0]
        self.foes[npc.id] = foe.replace(seen="shown", number=number)

    def add_foe(self, foe_id: str, foe: Foe) -> Fighter:
        self.foes[foe_id] = foe
        self.fighters[foe_id] = npc_fighter(foe_id, foe.npc, foe.wounds, self.library)
        return self.fighters[foe_id]

    def next_numbers(self, name: str, count: int, *, known: bool) -> Sequence[int]:
        """NPCs that players have never seen are numbered apart from the rest."""
        taken = (foe.name for foe in self.foes.values() if foe.is_known == known)
        return next_numbers(name, count, taken)

    # What happens to them

    def conditions(self, fighter: Fighter) -> list[Condition]:
        held = (source.entry for source in fighter.numbers.sources)
        suffered = (entry for entry in held if isinstance(entry, Condition))
        return [entry for entry in suffered if secret_if(entry.hidden).visible_to(self.member)]

    def log_conditions(self, fighter: Fighter, before: tuple[str, ...]) -> None:
        now, name = fighter.wounds.conditions, self.name(fighter)
        for key in sorted({*before} ^ {*now}):
            if condition := self.library.find(key, Condition):
                kind = AFFLICTED if key in now else CURED
                sentence = kind(name=name, condition=condition.title)
                self.log(sentence, fighter, secret=condition.hidden)

    def settle(self) -> None:
        """A counter that was owed lands, and the turn passes."""
        if self.fight is None:
            return
        acting = self.fight.acting
        conditions = acting.wounds.conditions if acting else ()
        if counter := self.fight.settle():
            attacker, target = counter.attacker, counter.target
            sentence = COUNTERED(
                name=self.name(attacker, target),
                target=self.name(target, attacker),
                damage=counter.arm.attack,
            )
            self.log(sentence, target, attacker, detail=meter(target))
            self.log_conditions(target, conditions)


def attempt_of(row: Roll) -> Attempt:
    return Attempt.model_validate(row.definition)


def meter(fighter: Fighter) -> Message:
    return Message("Meter {n}, cycle {cycle}", n=fighter.wounds.damage, cycle=fighter.cycle)
