"""A sheet's inputs as a player knows them, for a copy that leaves the table."""

from collections.abc import Callable, Collection
from typing import Any

from django.utils.crypto import salted_hmac

from campaigns.core.wording import render_message
from campaigns.library.services.entry_import import UNREVEALED
from rules.amounts import MARGIN, names_in
from rules.belongings import Belongings
from rules.effects import Modify
from rules.kinds import BaseHouseRules, Measure
from rules.library import Entry, Library, mentioned_in
from rules.messages import Message
from rules.records import answers_in
from rules.rekeying import rekeyed
from rules.sheets import BaseBuild, BaseState
from rules.vitals import Timer, Used
from rules.waivers import rekeyed_waivers
from rules.whens import Wielding

# The fields that a sheet gives away, of an entry that it does not name.
EVIDENT = {"status", "hidden", "everyone", "weapon_kind", "weight", "serves"}


class Masks:
    """Stands in for each entry that is `held` and not `readable`, by its numbers alone."""

    def __init__(
        self, library: Library, readable: Callable[[Entry], bool], held: Collection[str]
    ) -> None:
        self.library = library
        self.secret = {key for key, entry in library.items() if not readable(entry)}
        masked = (library[key] for key in sorted(self.secret.intersection(held)))
        evident = [entry for entry in masked if not _passes_unseen(entry)]
        self.entries = [self._mask(entry, n) for n, entry in enumerate(evident, 1)]
        self.keys = {old.key: new.key for old, new in zip(evident, self.entries, strict=True)}

    def _mask(self, entry: Entry, n: int) -> Entry:
        return type(entry)(
            key=salted_hmac("mask", entry.key).hexdigest()[:16],  # a sample's key is its name
            name=render_message(Message("Something unrevealed")) + (f" ({n})" if n > 1 else ""),
            effects=tuple(
                e for e in _plain_changes(entry) if self.secret.isdisjoint(mentioned_in(e))
            ),
            **{name: value for name, value in entry if name in EVIDENT},
        )

    def house_rules(self, house_rules: BaseHouseRules) -> Any:
        formulas = (e for e in house_rules.formulas if self.secret.isdisjoint(mentioned_in(e)))
        return house_rules.replace(formulas=tuple(formulas))

    def build(self, build: BaseBuild) -> Any:
        given = (self.keys.get(key, key) for key in build.given)
        withheld = dict.fromkeys(self.secret, UNREVEALED) | self.keys
        return build.replace(
            waived=rekeyed_waivers(build.waived, withheld),  # a waiver's key names its rule
            given=tuple(key for key in given if key not in self.secret),
            overrides={key: n for key, n in build.overrides.items() if key not in self.secret},
        )

    def state(self, state: BaseState) -> Any:
        owned = tuple(each.replace(vitals=self._vitals(each.vitals)) for each in state.companions)
        known = self._vitals(state).replace(companions=owned)
        if state.inventory.items:
            known = known.replace(belongings=self.belongings(state.inventory))
        return rekeyed(known, self.keys) if self.keys else known

    def belongings(self, belongings: Belongings) -> Any:
        items = tuple(item.replace(used=self._known(item.used)) for item in belongings.items)
        return rekeyed(belongings.replace(items=items), self.keys)

    def _vitals(self, vitals: Any) -> Any:
        return vitals.replace(
            timers={key: self._timer(key, timer) for key, timer in vitals.timers.items()},
            spent={key: n for key, n in vitals.spent.items() if key not in self.secret},
            used=self._known(vitals.used),
        )

    def _known(self, uses: tuple[Used, ...]) -> tuple[Used, ...]:
        return tuple(each for each in uses if each.entry not in self.secret)

    def _timer(self, key: str, timer: Timer) -> Timer:
        """A condition's timer.

        Its caster may be an NPC, so it keeps only what the sheet's own sums show.
        """
        entry = self.library.get(key)
        effects = (
            () if entry is None else _plain_changes(entry) if key in self.secret else entry.effects
        )
        amounts = (a for e in effects for ask, a in answers_in(e) if ask.amount is not None)
        shown = {(name.whose, name.key) for each in amounts for name in names_in(each)}
        known = Timer(stacks=timer.stacks) if key in self.secret else timer
        return known.replace(
            margin=timer.margin if ("", MARGIN) in shown else 0,
            caster={
                value: n
                for value, n in timer.caster.items()
                if ("caster", value) in shown and value not in self.secret
            },
        )


def _plain_changes(entry: Entry) -> list[Modify]:
    """An entry's changes that count always, or with a weapon.

    Any other would give away what has yet to happen.
    """
    changes = entry.effects_of(Modify)
    return [each for each in changes if all(isinstance(when, Wielding) for when in each.when)]


def _passes_unseen(entry: Entry) -> bool:
    """An item or a condition shows as something unrevealed. A hidden rule shows only in sums."""
    is_rule = isinstance(entry, Measure) or entry.held_by_everyone
    return is_rule and not _plain_changes(entry)
