"""An entry's requirement and effect rows. Each begins with a list that says what kind it is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import ProseField
from campaigns.core.wording import render_message
from campaigns.library.forms.records import RecordForm
from campaigns.models import Member
from campaigns.rows import new_id
from rules.effects import AnyEffect, Bonus, Modify
from rules.field_specs import Question
from rules.library import Entry
from rules.messages import Message, Refusal, Text
from rules.records import Record
from rules.requirements import AnyRequirement, AtLeast
from rules.system import AnySystem
from rules.terms import fold

RowType = type[AnyRequirement] | type[AnyEffect]

MOST_ROWS = 30
MOST_NUMBERS = 90  # removed rows keep theirs until the entry is saved
NEW = "new:"

# The commonest rows name their value in that first list, which saves two taps on each.
SHORTCUTS: dict[type[Record], tuple[str, Callable[[Text], Message]]] = {
    AtLeast: ("scores", lambda value: Message("{value} at least…", value=value)),
    Modify: ("values", lambda value: Message("{value} + or −…", value=value)),
    Bonus: ("tests", lambda value: Message("Bonus on {value} tests…", value=value)),
}


@dataclass(frozen=True, slots=True)
class RowOption:
    """One option of the list that begins a row."""

    kind: RowType
    label: Text
    value: str = ""


def option_key(kind: type[Record], value: str) -> str:
    name = kind.model_fields["type"].default
    return f"{name}:{value}" if kind in SHORTCUTS else str(name)


def row_options(kinds: Sequence[RowType], system: AnySystem) -> dict[str, RowOption]:
    found = []
    for kind in kinds:
        if kind in SHORTCUTS:
            options, wording = SHORTCUTS[kind]
            found += [
                RowOption(kind, wording(system.labels[v]), v) for v in system.options[options]
            ]
        else:
            found.append(RowOption(kind, kind.label))
    return {option_key(each.kind, each.value): each for each in found}


class RowForm(RecordForm):
    # A removed row stays in the form, struck out, so that removing it can be taken back.
    remove = forms.BooleanField(label=_("Remove"), required=False)

    def __init__(
        self, data: Any, member: Member, option: RowOption, start: Record | None, prefix: str
    ) -> None:
        self.option = option
        self.key = option_key(option.kind, option.value)
        start = start if type(start) is option.kind else None
        unasked = member.campaign.system.unasked | ({"value"} if option.value else set())
        super().__init__(data, member, option.kind, start, prefix=prefix, unasked=unasked)
        self.new_kind = self._new_kind()
        if self.new_kind:
            self.fields["new_name"] = forms.CharField(label=_("Its name"), max_length=80)
            self.fields["new_description"] = ProseField(
                label=_("Its description"),
                help_text=_("It is created when you save. You can give it rules afterwards."),
            )
            self.order_fields(["entry", "new_name", "new_description"])

    @property
    def removed(self) -> bool:
        return bool(self["remove"].value())

    def choices(self, question: Question) -> Mapping[str, Text]:
        kinds = self.member.campaign.system.kinds.values()
        return {**super().choices(question)} | {
            NEW + kind.kind: Message("{kind}: write a new one…", kind=kind.kind_name)
            for kind in kinds
            if question.ask.entries and kind.role == question.ask.entries
        }

    def _new_kind(self) -> type[Entry] | None:
        chosen = self.query.get(self.add_prefix("entry"), "")
        if "entry" in self.fields and chosen.startswith(NEW):
            return self.member.campaign.system.kinds.get(chosen.removeprefix(NEW))
        return None

    def row(self, new_entries: dict[tuple[str, str], Entry]) -> Record | None:
        """The row if it is complete. An entry that it asks to create joins `new_entries`."""
        if not self.is_valid():
            return None
        typed = self.cleaned_data
        if kind := self.new_kind:
            new = kind(key=new_id(), name=typed["new_name"], description=typed["new_description"])
            typed["entry"] = new_entries.setdefault((kind.kind, fold(new.name)), new).key
        row: Record | None = self.record(
            **({"value": self.option.value} if self.option.value else {})
        )
        return row


class Rows:
    """The requirements or the effects. The list after the last row begins a new one."""

    def __init__(
        self,
        data: Any,
        member: Member,
        name: str,
        kinds: Sequence[RowType],
        start: Sequence[Record],
    ) -> None:
        self.name = name
        self.row_options = row_options(kinds, member.campaign.system)
        stored = dict(enumerate(start))
        if data is None:
            chosen = {n: option_key(type(r), getattr(r, "value", "")) for n, r in stored.items()}
        else:
            chosen = {n: key for n in range(MOST_NUMBERS) if (key := data.get(f"{name}-{n}-type"))}
        self.unknown = any(key not in self.row_options for key in chosen.values())
        self.forms = [
            RowForm(data, member, self.row_options[key], stored.get(n), f"{name}-{n}")
            for n, key in chosen.items()
            if key in self.row_options
        ]
        self.kept = [form for form in self.forms if not form.removed]
        following = max(chosen, default=-1) + 1
        room = len(self.kept) < MOST_ROWS and following < MOST_NUMBERS
        self.spare = f"{name}-{following}" if room else ""

    @cached_property
    def groups(self) -> list[tuple[str, list[tuple[str, str]]]]:
        """The list's options: a group for each shortcut, and one for everything else."""
        groups: dict[Message, list[tuple[str, str]]] = {}
        for key, option in self.row_options.items():
            heading = option.kind.label if option.value else Message("Other")
            groups.setdefault(heading, []).append((key, render_message(option.label)))
        return [(render_message(heading), options) for heading, options in groups.items()]

    def refuse_extras(self) -> None:
        if self.unknown:
            raise Refusal(Message("One of those rows is not for this kind of entry."))
        if len(self.kept) > MOST_ROWS:
            raise Refusal(Message("A list can have at most {n} rows.", n=MOST_ROWS))
