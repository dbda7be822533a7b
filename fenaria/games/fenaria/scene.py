"""The party and any fight, between their rows and the rules."""

from collections.abc import Sequence
from typing import Any

from campaigns.table.models import Roll
from campaigns.table.readings import Reading
from campaigns.table.scene import UNSEEN, BaseScene
from fenaria.games.fenaria.rolls.roll_messages import NPC_TESTED, describe_test, headline
from rules.fenaria import harm
from rules.fenaria.attempts import Attempt, Terms
from rules.fenaria.combat import Fight, Turn
from rules.fenaria.fighters import Fighter, Stance
from rules.fenaria.npcs import Npc
from rules.fenaria.rolls import Dice
from rules.fenaria.state import Wounds
from rules.fenaria.system import FENARIA
from rules.fenaria.table import Table
from rules.fenaria.workings import total_of, verdict, working
from rules.messages import Message, Text
from rules.npcs import BaseFight, Seen, next_numbers, numbered
from rules.records import Key, Record
from rules.table.happenings import Happening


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
        return [(foe.title, {*foe.npc.uses(), *foe.wounds.uses()}) for foe in self.foes.values()]


class Scene(BaseScene[Fighter]):
    system = FENARIA
    table: Table

    def load(self, stored: Any) -> None:
        self.foes: dict[str, Foe] = {}
        if stored:
            state = FightState.model_validate(stored)
            for foe_id, foe in state.foes.items():
                self.add_foe(foe_id, foe)
            placed = (each for each in self.fighters.values() if each.id in state.stances)
            fighting = [each for each in placed if each.takes_turns]
            for fighter in fighting:
                fighter.stance = state.stances[fighter.id]
            self.table.fight = Fight(fighting, state.turn)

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

    def reading(self, row: Roll) -> Reading:
        test, library = attempt_of(row), self.library
        tested = describe_test(Terms(value=test.terms.value), library)
        reading = Reading(tested, describe_test(test.terms, library))
        if test.dice is None:
            return reading
        return reading._replace(
            dice=[(face, 6) for face in test.faces],
            verdict=verdict(test),
            outcome=test.outcome or "",
            working=total_of(test, library),
            rank=test.rank,
            first_wins_ties=test.wins_ties,
        )

    # The fight, as it is and as it is seen

    @property
    def fight(self) -> Fight | None:
        return self.table.fight

    def under_way(self) -> Fight:
        return self.table.under_way()

    def public_fight(self) -> Fight:
        """The fight as if hidden NPCs were not there, so that neither their turns nor their wounds
        show.
        """
        hidden = {foe_id for foe_id, foe in self.foes.items() if foe.seen == "hidden"}
        return self.under_way().without(hidden) if hidden else self.under_way()

    def fight_in_view(self) -> Fight:
        return self.under_way() if self.member.is_referee else self.public_fight()

    def pass_over_the_hidden(self) -> None:
        self.table.fight = self.fight and self.public_fight()

    @property
    def round(self) -> int | None:
        return self.fight_in_view().round if self.fight else None

    @property
    def public_round(self) -> int | None:
        return self.public_fight().round if self.fight else None

    @property
    def acting(self) -> Fighter | None:
        return self.fight_in_view().acting if self.fight else None

    @property
    def turn_order(self) -> list[Fighter]:
        return self.fight_in_view().order() if self.fight else []

    @property
    def moment(self) -> str:
        if self.row is None or self.fight is None:
            return ""
        turn = self.fight_in_view().turn
        return f"{self.row.id}-{turn.round}-{turn.acting}-{turn.attacks}"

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

    def show(self, npc: Fighter) -> None:
        foe = self.foes[npc.id]
        number = foe.number if foe.met else self.next_numbers(foe.npc.name, 1, known=True)[0]
        self.foes[npc.id], npc.hidden = foe.replace(seen="shown", number=number), False

    def hide(self, npc: Fighter) -> None:
        self.foes[npc.id], npc.hidden = self.foes[npc.id].replace(seen="hidden", met=True), True

    def show_numbers(self, npc: Fighter, *, shown: bool) -> None:
        self.foes[npc.id] = self.foes[npc.id].replace(seen="revealed" if shown else "shown")

    def rewrite(self, fighter: Fighter, npc: Npc) -> None:
        foe = self.foes[fighter.id]
        renamed = npc.name != foe.npc.name
        number = self.next_numbers(npc.name, 1, known=foe.is_known)[0] if renamed else foe.number
        self.foes[fighter.id] = foe.replace(npc=npc, number=number)
        self.table.change_npc(fighter, npc)

    def add_foe(self, foe_id: str, foe: Foe) -> Fighter:
        self.foes[foe_id] = foe
        return self.table.add_npc(foe_id, foe.npc, foe.wounds, hidden=foe.seen == "hidden")

    def next_numbers(self, name: str, count: int, *, known: bool) -> Sequence[int]:
        """NPCs that players have never seen are numbered apart from the rest."""
        taken = (foe.name for foe in self.foes.values() if foe.is_known == known)
        return next_numbers(name, count, taken)

    # What happens to them

    def after_rest(self, fighter: Fighter) -> list[Text]:
        before, body = fighter.wounds, fighter.bearer["body"]
        after = harm.rest(before, body, self.table.house_rules)
        if not before.damage:
            return []
        said: list[Text] = [Message("Damage {old} → {new}", old=before.damage, new=after.damage)]
        if after.standing != before.standing:
            said.append(Message("wakes"))
        return said if after != before else [*said, Message("At Body 1, rest heals nothing.")]

    def tell(self, happening: Happening) -> None:
        if happening.kind == "roll.tested":
            self.log_test(self.fighters[happening.who], happening.roll, secret=self.in_secret)
        else:
            super().tell(happening)

    def log_test(
        self, fighter: Fighter, test: Attempt, *, secret: bool = False, revealing: bool = False
    ) -> None:
        name, detail = self.name(fighter), working(test, self.library)
        if revealing and self.is_hidden(fighter):
            name, detail = UNSEEN, Message("{name}: {reason}", name=name, reason=detail)
        is_known = self.seen(fighter) == "revealed"
        if is_known or test.outcome:
            sentence = headline(name, test, self.library, with_dice=is_known)
        else:  # a bare total would give an NPC's score away
            sentence = NPC_TESTED(name=name)
        details = (detail, "") if is_known else ("", detail)
        self.add_event(sentence, [fighter], *details, secret=secret, public=revealing)


def attempt_of(row: Roll) -> Attempt:
    return Attempt.model_validate(row.definition)


def as_typed(dice: Dice | None) -> str:
    return f"{dice[0]} {dice[1]}" if dice else ""
