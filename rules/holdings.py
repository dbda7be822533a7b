"""An entry in somebody's hands, and a rule that they break."""

from dataclasses import dataclass

from rules.library import UNREVEALED, Entry
from rules.messages import Message, Text
from rules.requirements import with_subject
from rules.terms import term


def waiver_key(code: str, rule: str) -> str:
    return f"{rule}|{code}" if rule else code


@dataclass(frozen=True, slots=True)
class Problem:
    """A broken rule. The same `key` with a greater `size` is the same problem made worse."""

    code: str
    message: Text
    size: int = 1
    pick: tuple[str, str] | None = None  # the identity of the pick that breaks it, if one does
    rule: str = ""  # "kind=details", where several rules share the code
    waivable: bool = True

    @property
    def key(self) -> str:
        return waiver_key(self.code, self.rule)


@dataclass(frozen=True, slots=True)
class Holding:
    """An entry that somebody holds: picked, carried, suffered, or given free by `giver`."""

    entry: Entry
    subject: str = ""
    giver: Entry | None = None
    waiting: bool = False  # held, but without effect until the referee confirms it
    given: bool = False  # by the referee
    share: int = 100  # how much of what it adds counts, in percent

    @property
    def identity(self) -> tuple[str, str]:
        return self.entry.key, term(self.subject)

    @property
    def title(self) -> Text:
        return with_subject(self.entry.title, self.subject)

    @property
    def shown(self) -> Text:
        """Its title where a hidden entry must not be named."""
        return UNREVEALED if self.entry.hidden else self.title

    @property
    def free_because(self) -> Text:
        if self.giver:
            return Message("free from {name}", name=Holding(self.giver).shown)
        if self.entry.held_by_everyone:
            return Message("held by everyone")
        return Message("given by the referee") if self.given else ""

    def problem(self, code: str, reason: Text, size: int = 1, rule: str = "") -> Problem:
        message = Message("{name}: {reason}", name=self.title, reason=reason)
        return Problem(code, message, size, self.identity, rule)
