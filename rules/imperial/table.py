"""The Imperial System's table: checks, casting, and the turn order that the referee arranges."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from rules import dice, rolls
from rules.amounts import Throw
from rules.bearers import Bearer
from rules.costs import Spend
from rules.effects import ChangeCheck
from rules.imperial import magic
from rules.imperial.checks import Call, Check, Roll, SkillRoll
from rules.imperial.contests import AnyCheck, Pool, figures, notes_on, remarks_on
from rules.imperial.entries import Spell
from rules.imperial.evaluation import evaluate
from rules.imperial.magic import Casting
from rules.imperial.npcs import Npc
from rules.imperial.order import Order, Place
from rules.imperial.state import Drain
from rules.library import Entry, Library
from rules.messages import Message, Refusal, Text
from rules.records import Record, unwritten
from rules.table import previews, tables
from rules.table.actors import Actor
from rules.table.bills import Bill
from rules.table.changes import AnyChanges
from rules.table.happenings import Note
from rules.table.previews import Chance, Preview
from rules.table.replays import TURN, Replay
from rules.table.resolver import Resolution, run_pending
from rules.table.uses import Choices, Contest, Switch, Use
from rules.vitals import Vitals

# For trying out an entry that changes checks: any skill, and a difficulty and successes needed.
USUAL_SKILL, USUAL_TERMS = "melee", (4, 1)


class ImperialChoices(Choices):
    attribute: str = ""  # for a skill whose attribute is chosen when rolling
    drain: Drain | None = None  # one that the caster chooses, for the energy that it yields
    component: str = ""
    opposed: bool = unwritten(False)  # of a plain check


class CheckTerms(Record):
    skill: str
    difficulty: int
    needed: int
    choices: ImperialChoices


def asked(call: Call, **chosen: Any) -> dict[str, Any]:
    """A call, and what its roller has chosen, as the arguments of a check."""
    choices = ImperialChoices(
        attribute=call.attribute, modifier=-call.penalty, opposed=call.opposed, **chosen
    )
    return call.model_dump(include={"skill", "difficulty", "needed"}) | {"choices": choices}


class CheckPreview(NamedTuple):
    check: Check
    switches: list[Switch]


class SpellBill(Bill):
    """The book's casting, with its drains and components, and then whatever else it costs."""

    def __init__(self, use: Use, spell: Spell) -> None:
        costs, choices = use.action.costs, use.choices
        from_pool = [
            each for each in costs if isinstance(each, Spend) and each.resource == spell.pool
        ]
        super().__init__(use, [each for each in costs if each not in from_pool])
        assert isinstance(choices, ImperialChoices)
        casting = magic.casting_of(spell, choices.drain, choices.component)
        if use.actor.npc:  # who has no drains to end, and no pack
            casting = replace(casting, required=None, chosen=None, component="")
        self.casting = replace(
            casting, cost=sum(max(0, use.total(each.amount)) for each in from_pool)
        )

    def price(self) -> list[Note]:
        paid = self.casting.price(figures(self.actor.bearer))
        return [
            *(Note(each, (self.actor.id,), secret=self.use.is_secret) for each in paid),
            *super().price(),
        ]

    def refusal(self) -> Text:
        try:
            magic.cast(figures(self.actor.bearer), self.casting)
        except Refusal as refusal:
            return refusal.message
        return super().refusal()

    def pay(self, table: AnyChanges) -> None:
        table.update_resources(
            self.actor, magic.cast(figures(self.actor.bearer), self.casting), told=True
        )
        super().pay(table)


class Table(tables.Table[Actor]):
    actor_type = Actor
    choices: ClassVar = ImperialChoices
    npc_type: ClassVar = Npc
    unhurt: ClassVar = Vitals()

    def __init__(self, library: Library, house_rules: Any, throw: Throw = dice.throw) -> None:
        super().__init__(library, house_rules, throw)
        self._order: Order | None = None
        self._ending: list[Actor] = []  # whose turns are over, but have yet to be counted down
        # As the order stood when it was last settled: the turns under way by round, and the places.
        self._acting: frozenset[tuple[int, str]] = frozenset()
        self._seated: frozenset[str] = frozenset()

    def revised(self, sheet: Any, state: Any) -> Bearer:
        return evaluate(sheet.build, state, sheet.xp, sheet.library, sheet.house_rules).bearer

    # Actions

    def contest(self, use: Use) -> Contest | None:
        """A value of the referee's own may no longer be a skill, and then nothing is rolled."""
        row, bearer = use.action.roll, use.bearer
        if not isinstance(row, AnyCheck):
            return None
        skills = [] if isinstance(row, rolls.ResistedCheck) else [getattr(row, "skill", "")]
        if isinstance(row, rolls.OpposedCheck | rolls.ResistedCheck):
            skills.append(row.theirs)
        return Pool(self, use, row) if all(map(bearer.attribute_for, skills)) else None  # type: ignore[attr-defined]

    def bill(self, use: Use) -> Bill:
        entry = use.usable.held.entry
        is_cast = isinstance(entry, Spell) and use.action.trigger is None
        return SpellBill(use, entry) if is_cast and isinstance(entry, Spell) else super().bill(use)

    def spend(self, actor: Actor, casting: Casting) -> None:
        """Magic that is no spell: energy spent on whatever the player describes."""
        paid = magic.cast(figures(actor.bearer), casting)
        notes = (Note(each, (actor.id,)) for each in casting.price(figures(actor.bearer)))
        if casting.name:
            self.tell("play.energy_spent_on", actor, None, *notes, what=casting.name)
        else:
            self.tell("play.energy_spent", actor, None, *notes)
        self.update_resources(actor, paid, told=True)
        run_pending(self)

    # Harm: there is no meter, so damage is only what resources absorb.

    def fill_meter(self, actor: Actor, total: int, unabsorbed: int) -> tuple[bool, Text]:
        left_over = Message("Nothing absorbs {n} of it", n=unabsorbed)
        return total > 0, left_over if unabsorbed else ""

    def lower_meter(self, actor: Actor, amount: int, notes: Sequence[Note]) -> tuple[bool, bool]:
        """Healing gives back what the last resources to absorb damage have taken."""
        healed, keys = False, []
        for key, gauge in sorted(actor.bearer.resources.items()):
            if gauge.entry.absorbs == "last":
                keys.append(key)
                if back := min(amount, actor.vitals.spent.get(key, 0)):
                    by = back if gauge.entry.starts == "full" else -back
                    self.update_resources(actor, actor.bearer.moved(key, by), *notes)
                    healed, amount = True, amount - back
        return healed, not any(actor.vitals.spent.get(key) for key in keys)

    # Checks

    def _check(self, actor: Actor, terms: CheckTerms) -> Check:
        bearer: Any = actor.bearer
        attribute, penalty = terms.choices.attribute, -terms.choices.modifier
        check: Check = bearer.check(
            terms.skill, terms.difficulty, terms.needed, attribute=attribute, penalty=penalty
        )
        return check.replace(opposed=True) if terms.choices.opposed else check

    def check_for(self, actor: Actor, call: Call) -> Check:
        """What they would roll, with no switch on."""
        return self._check(actor, CheckTerms(**asked(call)))

    def preview_check(
        self,
        actor: Actor,
        skill: str,
        difficulty: int,
        needed: int,
        choices: ImperialChoices | None = None,
    ) -> CheckPreview:
        terms = CheckTerms(
            skill=skill, difficulty=difficulty, needed=needed, choices=choices or ImperialChoices()
        )
        switches = previews.switches_for(actor, [actor], lambda each: self._check(each, terms))
        with self.switched(actor, (), terms.choices):
            return CheckPreview(self._check(actor, terms), switches)

    def check(
        self,
        actor: Actor,
        skill: str,
        difficulty: int,
        needed: int,
        choices: ImperialChoices | None = None,
    ) -> Roll:
        choices = choices or ImperialChoices()
        terms = CheckTerms(skill=skill, difficulty=difficulty, needed=needed, choices=choices)
        with self.move("check", actor, skill, terms), self.switched(actor, (), choices):
            check = self._check(actor, terms)
            typed = check.read_faces(choices.dice)
            roll = check.rolled(typed or self.throw(check.dice.number, check.dice.sides))
            self.count_roll(actor, roll.faces)
            remarks = remarks_on(actor.bearer, skill, choices.attribute, choices.modifier)
            self.tell(
                "roll.opposed_check" if check.opposed else "roll.checked",
                actor,
                None,
                *notes_on(roll, actor, bool(typed), *remarks),
                roll=SkillRoll(skill=skill, roll=roll),
                outcome="" if check.opposed else roll.passed_or_failed,
                skill=self.library.label(skill),
                verdict="" if check.opposed else roll.verdict,
            )
        return roll

    def try_check(self, actor: Actor, entry: Entry) -> tuple[Text, Preview] | None:
        rolled = figures(actor.bearer).attribute_for
        changed = (each.skill or USUAL_SKILL for each in entry.effects_of(ChangeCheck))
        if not (skill := next(filter(rolled, changed), "")):
            return None
        switches = self.preview_check(actor, skill, *USUAL_TERMS).switches
        choices = ImperialChoices(switches=tuple(each.key for each in switches))
        check = self.check(actor, skill, *USUAL_TERMS, choices).check
        chance = Chance(check.odds()["success"], None, None, (actor.id,))
        return self.library.label(skill), Preview(
            check.describe(), switches, [], {actor.id: chance}
        )

    def repeat(self, replay: Replay, typed: str) -> None:
        if replay.move != "check":
            return super().repeat(replay, typed)
        terms = CheckTerms.model_validate(replay.terms)
        choices = terms.choices.replace(dice=typed)
        self.check(self.actors[replay.actor], terms.skill, terms.difficulty, terms.needed, choices)
        return None

    # The turn order

    @property
    def order(self) -> Order | None:
        """The turn order. Setting it adds and removes the table's NPCs to match its places."""
        return self._order

    @order.setter
    def order(self, order: Order | None) -> None:
        """Add and remove the table's NPCs, so that they match the order's places."""
        places = {place.id: place for place in order.places} if order else {}
        for actor in [*self.actors.values()]:
            if actor.is_npc and actor.id in self._placed and actor.id not in places:
                del self.actors[actor.id]
        for place in places.values():
            if place.is_npc:
                npc = place.as_npc()
                actor = self.actors.get(place.id) or self.add_npc(place.id, npc, place.vitals)
                actor.hidden = place.hidden
                if actor.npc != npc:
                    self.change_npc(actor, npc)
        if order and any(place.vitals for place in order.places):
            order = order.replace(places=[place.replace(vitals=None) for place in order.places])
        self._order = order

    @property
    def _placed(self) -> set[str]:
        return {place.id for place in self._order.places} if self._order else set()

    def load_order(self, order: Order | None) -> None:
        """Take a stored order, without whoever is no longer at the table."""
        self.order = order
        self._acting, self._seated = self._turns(), frozenset(self._placed)
        if self._order:
            self.order = self._order.without(self._placed - self.actors.keys())

    def stored_order(self) -> Order | None:
        if self._order is None:
            return None
        npcs = (each for each in self.actors.values() if each.is_npc and each.vitals != self.unhurt)
        vitals = {each.id: each.vitals for each in npcs}
        places = (
            p.replace(vitals=vitals[p.id]) if p.id in vitals else p for p in self._order.places
        )
        return self._order.replace(places=tuple(places)) if vitals else self._order

    def under_way(self) -> Order:
        if self._order is None:
            raise Refusal(tables.NO_FIGHT)
        return self._order

    def _turns(self) -> frozenset[tuple[int, str]]:
        """The turns under way, by round and place. Players go past the hidden, so may be two."""
        if (order := self._order) is None:
            return frozenset()
        waiting = [place for place in order.places if not place.acted]
        firsts = (*waiting[:1], *[place for place in waiting if not place.hidden][:1])
        return frozenset((order.round, place.id) for place in firsts)

    @property
    def acting(self) -> Actor | None:
        place = self._order.acting if self._order else None
        return self.actors.get(place.id) if place else None

    def in_fight(self, actor: Actor) -> bool:
        return actor.turn_taker.id in self._placed

    def is_put_off(self, actor: Actor, by: Actor | None = None) -> bool:
        """A turn that players see as under way still comes after a hidden NPC's."""
        order, taker = self._order, actor.turn_taker
        if order is None or taker.id not in order.started or not self.in_fight(taker):
            return False
        if order.place(taker.id).acted or self.acting is taker:
            return False
        return (order.round, taker.id) not in self._turns() or (by is not None and by.hidden)

    def start_fight(self) -> None:
        self.order = Order()

    def seat(self, actor: Actor) -> None:
        place = Place(id=actor.id)
        if actor.is_npc:
            place = Place(id=actor.id, name=actor.npc.name, npc=actor.npc, hidden=actor.hidden)
        self.order = self.under_way().joined([place])

    def unseat(self, actor: Actor) -> None:
        self.order = self.under_way().without([actor.id])

    def drop_fight(self) -> None:
        self.order = None

    def turn_refusal(self, actor: Actor, takes: str) -> Text:
        taker = actor.turn_taker
        if (self.under_way().round, taker.id) not in self._turns():
            return tables.NOT_YOUR_TURN
        waits = any(each.waits for each in taker.with_mounts)
        return tables.WAITING if waits else ""

    def end_turn(self, actor: Actor | None = None) -> None:
        if (actor := actor or self.acting) is None:
            raise Refusal(tables.NOT_YOUR_TURN)
        if refusal := self.turn_refusal(actor, "turn"):
            raise Refusal(refusal)
        self._ending.append(actor.turn_taker)
        self.order = self.under_way().turn_ended(actor.turn_taker.id)

    def spend_turn(self, resolution: Resolution) -> None:
        """End the turn. This game counts no attacks, so an attack takes all of it."""
        if resolution.use.action.takes != "nothing":
            taker = resolution.use.actor.turn_taker
            self._ending.append(taker)
            self.order = self.under_way().turn_ended(taker.id)

    def play_on(self) -> None:
        while self._ending:
            self.end_turn_of(self._ending.pop(0))
        if self._order is None:
            return
        for place in self._order.places:
            is_new = place.id not in self._seated and place.id not in self._order.opened
            if is_new and self.open_fight_for(self.actors[place.id]):
                self._order = self._order.replace(opened=(*self._order.opened, place.id))
        turns = self._turns()
        for place in self._order.places:
            is_new = (self._order.round, place.id) in turns - self._acting
            if is_new and place.id not in self._order.started:
                self._order = self._order.replace(started=(*self._order.started, place.id))
                self.begin_turn_of(self.actors[place.id])
            elif (self._order.round, place.id) in turns:
                self.resume_turn_of(self.actors[place.id])
        self._acting, self._seated = turns, frozenset(self._placed)

    def fight_parts(self) -> dict[str, Record]:
        return {TURN: self._order} if self._order else {}

    def set_fight_part(self, name: str, part: Any) -> None:
        self.order = part
        self._acting = self._turns()
        self._ending.clear()
