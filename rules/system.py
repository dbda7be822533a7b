"""What each rule set provides, so that the rest of the code can serve any of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar

from rules.library import Entry, Library
from rules.messages import Message
from rules.sheets import B, BaseSheet, H, S
from rules.waivers import narrowed

AnySheet: TypeAlias = BaseSheet[Any, Any, Any]
T = TypeVar("T", bound=AnySheet)


@dataclass(frozen=True, kw_only=True)
class System(Generic[B, S, H, T]):
    key: str
    name: Message
    credit: Message

    build: type[B]
    state: type[S]
    house_rules: type[H]

    kinds: Mapping[str, type[Entry]]
    samples: tuple[Entry, ...]
    starter_pack: tuple[Entry, ...]  # ours, and optional
    labels: Mapping[str, Message]  # every value's name, by key
    options: Mapping[str, tuple[str, ...]]  # the values that each `Ask.options` list holds
    ceilings: Mapping[str, int] = field(default_factory=dict)  # for scores that have a maximum
    # For each problem of its own, by the first part of its code: the rule, in a few words.
    rule_names: Mapping[str, Message] = field(default_factory=dict)
    unasked: frozenset[str] = frozenset()  # fields of the shared effects that mean nothing here

    max_award: int
    level: Callable[[int], int | None]  # at this much XP; None where there are no levels

    evaluate: Callable[[B, S, int, Library, H], T]
    finish: Callable[[T], tuple[B, S]]  # a draft becomes a character, or a Refusal says why not
    surprise: Callable[[T, Random], B]  # a legal build, at random

    @cached_property
    def sample_library(self) -> Library:
        return Library((*self.samples, *self.starter_pack), self.labels)

    def revise(
        self,
        sheet: T,
        *,
        build: B | None = None,
        state: S | None = None,
        xp: int | None = None,
        library: Library | None = None,
        house_rules: H | None = None,
    ) -> T:
        """The sheet as it would be with some inputs changed: every preview is one of these."""
        new = build or sheet.build
        if new.waived and new.waived == sheet.build.waived and (build or library):
            new = new.replace(waived=narrowed(sheet))  # or it could excuse what the change breaks
        return self.evaluate(
            new,
            state or sheet.state,
            sheet.xp if xp is None else xp,
            sheet.library if library is None else library,
            house_rules or sheet.house_rules,
        )


AnySystem: TypeAlias = System[Any, Any, Any, Any]
