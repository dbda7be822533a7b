"""A character, an NPC or a companion, as play changes them."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Self

from rules.actions import Action
from rules.bearers import Bearer, Usable
from rules.effects import Barred, Cannot, ChangeDamage, Conditional, Inflict
from rules.holdings import Holding
from rules.kinds import BaseCompanion, BaseCondition
from rules.npcs import Side
from rules.outcomes import PutOn, RollAgain
from rules.triggers import Every, On, OnChange
from rules.vitals import NEW_TIMER, Vitals

# No standing amount or effect can read these fields of anyone's vitals.
UNREAD = frozenset({"used", "ending_tests", "paused", "resting", "vitality_tests", "vitality_tied"})


class Profile:
    """A cache of an actor's actions, triggers and bars, kept while nothing they read changes.

    Its bearer may therefore have an old meter or old resources: read those from `Actor.bearer`.
    """

    def __init__(self, bearer: Bearer) -> None:
        self.bearer = bearer

    @cached_property
    def reads(self) -> set[str]:
        """The keys of all that its standing amounts and effects read."""
        index = self.bearer.index
        effects = (effect for rows in index.effects.values() for effect, _ in rows)
        read = (each.reads for each in effects if isinstance(each, Conditional))
        return {key for keys in (*index.needs.values(), *read) for key in keys}

    def survives(self, field: str, old: Any, new: Any) -> bool:
        """Whether this profile is still right once a field of the vitals has changed."""
        if field == "damage":
            return "damage" not in self.reads
        if field == "spent":
            return self.reads.isdisjoint((*old, *new))
        if field == "timers":
            pairs = ((old.get(key, NEW_TIMER), new.get(key, NEW_TIMER)) for key in (*old, *new))
            return all(was.remembers == now.remembers for was, now in pairs)
        return field in UNREAD

    @cached_property
    def actions(self) -> list[Usable]:
        return self.bearer.actions()

    @cached_property
    def triggers(self) -> dict[str, list[Usable]]:
        """Its triggered actions, by event or by resource. `Inflict` is a trigger on a hit."""
        inflicting = [
            Usable(held, 0, _inflicting(effect.entry))
            for held in self.bearer.sources
            for effect in held.entry.effects_of(Inflict)
            if effect.on == "target"
        ]
        found: dict[str, list[Usable]] = {}
        for usable in (*inflicting, *self.actions):
            match usable.action.trigger:
                case On(event=event):
                    found.setdefault(event, []).append(usable)
                case OnChange(resource=resource, way=way):
                    for each in ("up", "down") if way == "any" else (way,):
                        found.setdefault(f"{resource}:{each}", []).append(usable)
        return found

    @cached_property
    def conditions(self) -> list[BaseCondition]:
        return self.bearer.conditions

    @cached_property
    def changes_damage(self) -> bool:
        return bool(self.bearer.index.effects.get(ChangeDamage))

    @cached_property
    def absorbs(self) -> bool:
        return any(each.absorbs != "no" for each in self.bearer.index.resources.values())

    @cached_property
    def bars(self) -> dict[Barred, Holding]:
        """What it cannot do, each with the holding that forbids it."""
        return {each.effect.what: each.held for each in self.bearer.effects(Cannot)}

    @cached_property
    def rolls_again(self) -> bool:
        return any(rolls_again(each.action) for each in self.actions)

    @cached_property
    def has_others_roll_again(self) -> bool:
        return any(rolls_again(each.action) and each.action.aim != "self" for each in self.actions)


@lru_cache(maxsize=1024)
def _inflicting(condition: str) -> Action:
    return Action(trigger=On(event="hit"), aim="one", outcomes=(PutOn(entry=condition),))


def rolls_again(action: Action) -> bool:
    return not action.trigger and any(isinstance(each, RollAgain) for each in action.outcomes)


def ticks(condition: BaseCondition) -> list[tuple[str, Usable]]:
    """A condition's repeating actions, each after its period."""
    return [
        (action.trigger.period, Usable(Holding(condition), position, action))
        for position, action in enumerate(condition.actions)
        if isinstance(action.trigger, Every)
    ]


class Actor:
    """Somebody in play. To change one, set its `vitals`, which for a character is its state."""

    profile_type: ClassVar[type[Profile]] = Profile

    def __init__(
        self,
        actor_id: str,
        vitals: Any,
        bear: Callable[[Any], Bearer],  # works out a bearer with these vitals, from the start
        *,
        npc: Any = None,
        owner: Self | None = None,
        hidden: bool = False,
    ) -> None:
        self.id = actor_id
        self.npc = npc  # an NPC's stat block, or a companion's
        self.owner = owner
        self.hidden = hidden
        self.away = False  # a character who is not here tonight
        self.is_npc = npc is not None and owner is None
        self.companions: list[Self] = []
        self.entry: BaseCompanion | None = None  # a companion's
        self.loaded = self._vitals = vitals
        # Of its vitals. A fight asks these of everyone at every step.
        self.up: bool = vitals.up
        self.may_wait: bool = vitals.waits
        self._switches: frozenset[str] = frozenset()
        self.rebuild(bear)

    def rebuild(self, bear: Callable[[Any], Bearer]) -> None:
        self._bear = bear
        self._plain: Bearer | None = None
        self._bearer: Bearer | None = None
        self._profile: Profile | None = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"

    @property
    def side(self) -> Side:
        side: Side = self.npc.side if self.npc else "ally"
        return side

    @property
    def is_away(self) -> bool:
        """A companion is wherever its owner is."""
        return (self.owner or self).away

    @property
    def dead(self) -> bool:
        return False

    @property
    def can_act(self) -> bool:
        return self.up and "act" not in self.profile.bars

    @property
    def ending_test(self) -> BaseCondition | None:
        """The condition whose ending test is owed first. It may have been edited since."""
        if not (self._vitals.ending_tests and self.up):
            return None
        testable = {each.key: each for each in self.profile.conditions if each.ends_on}
        return next((testable[key] for key in self._vitals.ending_tests if key in testable), None)

    @property
    def waits(self) -> bool:
        """Whether it owes a test."""
        return self.ending_test is not None

    @property
    def takes_turns(self) -> bool:
        return self.entry is None or self.entry.serves == "turn"

    @property
    def turn_taker(self) -> Self:
        """Whose turns it acts in: its own, or for a mount its owner's."""
        return self if self.takes_turns or self.owner is None else self.owner

    @property
    def with_mounts(self) -> list[Self]:
        if not self.companions:
            return [self]
        return [self, *(each for each in self.companions if not each.takes_turns)]

    @property
    def bearer(self) -> Bearer:
        if self._bearer is None:
            plain, vitals = self._plain, self._vitals
            if plain is None:
                plain = self._bear(vitals)
            elif plain.vitals is not vitals:
                plain = plain.with_vitals(vitals)
            self._plain = plain
            self._bearer = plain.with_switches(self._switches) if self._switches else plain
        return self._bearer

    @property
    def profile(self) -> Profile:
        if self._profile is None:
            self._profile = self.profile_type(self.bearer)
        return self._profile

    def switch_on(self, keys: Iterable[str]) -> None:
        """Turn these switches on, and all others off."""
        if (switches := frozenset(keys)) != self._switches:
            self._switches, self._bearer, self._profile = switches, None, None

    @property
    def vitals(self) -> Any:
        return self._vitals

    @vitals.setter
    def vitals(self, vitals: Vitals) -> None:
        was, self._vitals, self._bearer = vars(self._vitals), vitals, None
        self.up, self.may_wait = vitals.up, vitals.waits
        for field, new in vars(vitals).items():
            old = was.get(field, new)
            if old is new or old == new:
                continue
            if field == "companions" and _carrying(old) == _carrying(new):
                continue
            if field in ("belongings", "companions", "drains"):
                self.rebuild(self._bear)
            elif self._profile and not self._profile.survives(field, old, new):
                self._profile = None
        if owner := self.owner:
            owned = [
                each.replace(vitals=vitals) if companion_id(owner.id, each.id) == self.id else each
                for each in owner.vitals.companions
            ]
            owner.vitals = owner.vitals.replace(companions=owned)

    def twin(self) -> Self:
        """A copy, with copies of its companions, that shares what is already worked out."""
        twin = copy(self)
        twin.companions = [copy(each) for each in self.companions]
        for each in twin.companions:
            each.owner = twin
        return twin


def _carrying(companions: Iterable[Any]) -> list[bool]:
    return [each.ridden and each.vitals.up for each in companions]


def companion_id(owner_id: str, owned_id: str) -> str:
    """A copy of a character has copies of its companions, so their own ids are not enough."""
    return f"{owner_id}.{owned_id}"
