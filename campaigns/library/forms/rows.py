"""Records that hold rows, which hold rows in turn, and may write a new entry in passing."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.versions import version_of
from campaigns.core.wording import dotted, render_message
from campaigns.library.forms import sentences
from campaigns.library.forms.records import RecordForm
from campaigns.library.forms.row_options import Groups, RowKind, grouped, row_kind
from campaigns.library.forms.sentences import Piece
from campaigns.library.forms.writing import NEW
from rules.actions import Action
from rules.field_specs import Question, Slot, slots
from rules.library import Entry
from rules.messages import Message, Refusal, Text
from rules.records import Record, Row, asked

MOST_NUMBERS = 120  # removed rows keep theirs until the record is saved
DEEPEST = 2  # a spell's new condition may write a new resource, and there it stops
UNNAMED = Message("Not named yet")
LAST = ("effects", "actions")  # an entry's own rules come before these
LIKELIEST_FIRST = ("outcomes", "costs", "roll", "trigger", "lasts", "only_if")


class RulesForm(RecordForm):
    """After validation, `result` is the record as far as it has been written."""

    parent: "RulesForm | None" = None
    entry_kind: type[Entry] | None = None  # of the entry that it is, or is within
    depth = 0  # how many entries in passing lead to it
    removed = False
    result: Any = None
    lists: "Sequence[Rows]" = ()
    new_entries: "Mapping[str, NewEntryForm]" = {}  # by the question that each answers

    def list_each_slot(self) -> None:
        in_order = sorted(slots(self.kind), key=lambda slot: slot.name in LAST)
        self.lists = [Rows(self, self.add_prefix(slot.name), [slot]) for slot in in_order]

    def rows_in(self, slot: str) -> "list[RowForm]":
        return [row for rows in self.lists for row in rows.forms if row.slot.name == slot]

    def has(self, slot: str) -> bool:
        return any(not row["remove"].value() for row in self.rows_in(slot))

    @property
    def children(self) -> "list[RulesForm]":
        return [*self.new_entries.values(), *(row for rows in self.lists for row in rows.forms)]

    def walk(self) -> "Iterator[RulesForm]":
        yield self
        for child in self.children:
            yield from child.walk()

    def add_error(self, field: str | None, error: Any) -> None:
        if not self.removed:
            super().add_error(field, error)

    @property
    def complete(self) -> bool:
        return all(form.is_valid() for form in self.walk())

    @property
    def status(self) -> int:
        return super().status if self.previewing or self.complete else 422

    def confirmed(self) -> bool:
        return self.complete and not self.previewing

    def clean(self) -> None:
        fields = self.unasked() | self.answers()
        fields |= {name: new.key for name, new in self.new_entries.items()}
        enough = True
        for rows in self.lists:
            with self.refusals():
                rows.check()
            for slot in rows.slots:
                written = rows.written(slot)
                fields[slot.name] = written if slot.many else next(iter(written), None)
                enough &= len(written) >= slot.least
        self.result = self.record(fields) if enough else None

    def unasked(self) -> dict[str, Any]:
        """The record's fields that the form leaves as they were."""
        shown = {question.name for question in self.questions}
        return {n: v for n, v in self.start or () if n in self.kind.model_fields and n not in shown}

    # As it is shown

    @cached_property
    def sentences(self) -> list[Message]:
        return sentences.sentences_for([question.name for question in self.questions])

    @cached_property
    def said(self) -> list[str]:
        """The names of the fields that appear in the row's sentences."""
        return [name for each in self.sentences for name in sentences.fields_in(each)]

    @property
    def extras(self) -> list[Question]:
        return [question for question in self.questions if question.name not in self.said]

    @property
    def lines(self) -> "list[list[Piece] | RowForm]":
        """Its sentences and rows in reading order. Dependencies stand apart."""
        by_field = {sentences.fields_in(each)[0]: each for each in self.sentences}
        lines: list[list[Piece] | RowForm] = []
        for name in sorted(asked(self.kind), key=LAST.__contains__):
            if name in by_field:
                lines.append(sentences.pieces_of(by_field[name]))
            elif name != "requirements":
                lines += self.rows_in(name)
        return lines


class RowForm(RulesForm):
    # A removed row stays in the form, struck out, so that removing it can be taken back.
    remove = forms.BooleanField(label=_("Remove"), required=False)

    def __init__(
        self, rows: "Rows", option: RowKind, answer: str, start: Row | None, prefix: str
    ) -> None:
        parent = rows.owner
        start = start if type(start) is option.row else None
        is_new = f"{prefix}-aim" not in parent.query
        super().__init__(parent.writing, option.row, start, prefix, fresh=parent.fresh)
        self.parent, self.rows, self.option, self.slot = parent, rows, option, option.slot
        self.entry_kind, self.depth = parent.entry_kind, parent.depth
        self.scope = parent.scope | self.slot.scope
        self.removed = parent.removed or bool(self["remove"].value())
        self.writes_in_passing = rows.writes_in_passing
        if shortcut := option.shortcut:
            self.query[self.add_prefix(shortcut.name)] = answer or shortcut.default or ""
        self.new_entries = dict(filter(None, map(self._new_entry, self.questions)))
        self.is_action = option.row is Action
        if self.is_action and is_new and not self.fresh:
            self._begin_action()
        if slots(self.kind):
            self.lists = [Rows(self, prefix, slots(self.kind))]
        if self.has("trigger"):  # what is set off takes no time
            self.questions = [each for each in self.questions if each.name != "takes"]

    def _begin_action(self) -> None:
        """Fill a new action with what is most likely meant: a condition ticks, and damage is for
        somebody else.
        """
        if self.entry_kind and self.entry_kind.role == "condition":
            self.fill_in("1-type", "trigger:every")
        elif self.typed("0-type") == "outcomes:damage":
            self.query[self.add_prefix("aim")] = "one"

    def _new_entry(self, question: Question) -> "tuple[str, NewEntryForm] | None":
        if not (question.ask.list_name and self.writes_in_passing):
            return None
        writing, name = self.writing, self.add_prefix(question.name)
        start = None if question.shape.item else writing.unsaved.get(self.stored(question))
        if start and self.fresh:
            self.query[name] = writing.placed.get(start.key) or NEW + start.kind
        for kind in writing.new_kinds(question):
            if self.query.get(name) == NEW + kind.kind:
                new = NewEntryForm(self, kind, start if type(start) is kind else None, name)
                return question.name, new
        return None

    def choices(self, question: Question) -> Mapping[str, Text]:
        choices = super().choices(question)
        if new := self.new_entries.get(question.name):
            others = {key: label for key, label in choices.items() if key != new.key}
            return others | {self.typed(question.name): Message("{name} (new)", name=new.title)}
        if question.name == "aim" and self.has("trigger"):
            return {**choices, "one": Message("the other party")}
        if question.name == "on" and self.slot.name == "outcomes" and not self._is_rolled():
            return {**choices, "success": Message("Then")}
        return choices

    def add_fields(self) -> None:
        super().add_fields()
        if self.is_action:
            self.fields["name"].label = _("The action's name")

    def _is_rolled(self) -> bool:
        """Whether this outcome's action has a roll, or belongs to a spell that has one."""
        action = self.rows.owner
        return action.has("roll") or bool(action.parent and action.parent.typed("skill"))

    # As it is shown

    @property
    def key(self) -> str:
        shortcut = self.option.shortcut
        return self.option.key_for(self.typed(shortcut.name) if shortcut else "")

    @property
    def groups(self) -> Groups:
        groups = self.rows.groups(self.slot)
        if any(self.key in options for options in groups.values()):
            return groups
        return {render_message(self.option.row.label): {self.key: self.chosen}} | groups

    @property
    def chosen(self) -> str:
        """The label of the choice that was made in the row's shortcut field, if it has one."""
        shortcut = self.option.shortcut
        field = self.fields[shortcut.name] if shortcut else None
        if shortcut and isinstance(field, forms.ChoiceField):
            return str(dict(field.widget.choices).get(self.typed(shortcut.name), "?"))
        return ""

    @cached_property
    def sentences(self) -> list[Message]:
        return super().sentences if self.is_action else [self.option.row.sentence]

    @property
    def pieces(self) -> list[Piece]:
        sentence, shortcut = self._in_slot(self.option.row.sentence), self.option.shortcut
        pieces = sentences.pieces_of(sentence, with_verb=not shortcut)
        opener = Piece("field", shortcut.name if shortcut else "")
        return [Piece("verb", self.chosen) if each == opener else each for each in pieces]

    def _in_slot(self, text: Text) -> Text:
        of_entry = not isinstance(self.parent, RowForm)
        return sentences.in_slot(self.slot, self.option.row, text, of_entry=of_entry)

    @property
    def folded(self) -> str:
        """What its sentence leaves out, where that is not the usual."""
        if not (self.is_valid() and (row := self.result)):
            return ""
        names = self.writing.names
        said: list[Text] = [
            question.ask.label
            if question.shape.type is bool
            else Message(
                "{name}: {rule}", name=question.ask.label, rule=question.in_words(row, names)
            )
            for question in self.extras
            if getattr(row, question.name) != question.default
        ]
        for line in () if self.is_action else self.lines_within:
            if not line.removed and line.is_valid() and line.result:
                said.append(line._in_slot(line.result.describe(names)))
        return dotted(said)

    @property
    def lines_within(self) -> "list[RowForm]":
        return [row for rows in self.lists for row in rows.forms]

    @property
    def unfolded(self) -> bool:
        """Whether something that its sentence leaves out needs attention."""
        within = () if self.is_action else self.lines_within
        faulty = any(question.name in self.errors for question in self.extras)
        return faulty or not all(line.complete for line in within)


class NewEntryForm(RulesForm):
    """An entry that is written where it is first needed. Its key lasts until the page is saved."""

    def __init__(self, parent: RowForm, kind: type[Entry], start: Entry | None, at: str) -> None:
        writing, self.key = parent.writing, f"new-{version_of(at)}"
        fresh = f"{at}-new-name" not in writing.data
        super().__init__(writing, kind, start, f"{at}-new", fresh=fresh)
        self.parent, self.entry_kind, self.scope = parent, kind, kind.scope
        self.depth, self.removed = parent.depth + 1, parent.removed
        self.shares_name = kind.role == "condition"  # with the entry that puts it on
        if fresh and self.shares_name:
            self.query[self.add_prefix("name")] = ""
        if start:
            writing.placed[start.key] = self.key
        if not self.removed:
            writing.drafts[self.key] = kind(key=self.key, name=self.title)
        self.list_each_slot()

    @property
    def title(self) -> str:
        shared = self.query.get("name", "") if self.shares_name else ""
        return usable_name(self.typed("name").strip() or shared)

    def add_fields(self) -> None:
        super().add_fields()
        name = self.fields["name"]
        name.label, name.required = _("Its name"), not self.shares_name
        name.widget.attrs["placeholder"] = self.title if self.shares_name else name.label
        self.fields["description"].label = _("Its description")

    def answers(self) -> dict[str, Any]:
        return super().answers() | {"key": self.key, "name": self.title}


def usable_name(typed: str) -> str:
    """A name that a preview can show, even if the typed one is empty or too long."""
    return typed.replace("\0", "")[:80].strip() or render_message(UNNAMED)


class Rows:
    """Numbered rows, for one slot or several. The spare list after them begins another."""

    def __init__(self, owner: RulesForm, prefix: str, held: Sequence[Slot]) -> None:
        self.owner, self.prefix, self.slots = owner, prefix, held
        self.in_row = isinstance(owner, RowForm)
        self.writes_in_passing = bool(owner.entry_kind) and owner.depth < DEEPEST
        self.options = [
            row_kind(slot, row, with_slot=self.in_row)
            for slot in held
            for row in slot.offered(owner.entry_kind, owner.writing.system)
        ]
        # An action has no list of its own: it begins with the list of its first line.
        self.of_actions = held[0].kinds == (Action,)
        stored = dict(enumerate(self._stored()))
        if owner.fresh:
            self._fill_in(stored)
        self.forms: list[RowForm] = []
        self.unknown, self.following = False, 0
        for n in range(MOST_NUMBERS):
            if key := self._chosen(n, stored):
                self._add(n, key, stored[n][1] if n in stored else None)
                self.following = n + 1
        self._groups: dict[str, Groups] = {}

    def _stored(self) -> Iterator[tuple[Slot, Row]]:
        owner = self.owner
        for slot in self.slots:
            default = owner.kind.model_fields[slot.name].default
            rows = getattr(owner.start, slot.name, default if isinstance(default, tuple) else ())
            yield from ((slot, row) for row in (rows if isinstance(rows, tuple) else [rows]) if row)

    def _fill_in(self, stored: Mapping[int, tuple[Slot, Row]]) -> None:
        for n, (slot, row) in stored.items():
            option = row_kind(slot, type(row), with_slot=self.in_row)
            answer = getattr(row, option.shortcut.name) if option.shortcut else ""
            self.owner.query.setdefault(f"{self.prefix}-{n}-type", option.key_for(answer))

    def _chosen(self, n: int, stored: Mapping[int, object]) -> str:
        query = self.owner.query
        if self.of_actions and query.get(f"{self.prefix}-{n}-0-type"):
            return self.options[0].key
        is_read = not self.of_actions or (self.owner.fresh and n in stored)
        return query.get(f"{self.prefix}-{n}-type", "") if is_read else ""

    def _add(self, n: int, key: str, start: Row | None) -> None:
        for option in self.options:
            if (answer := option.answer_in(key)) is not None:
                self.forms.append(RowForm(self, option, answer, start, f"{self.prefix}-{n}"))
                return
        self.unknown = True

    def kept(self, slot: Slot) -> list[RowForm]:
        return [row for row in self.forms if row.slot is slot and not row["remove"].value()]

    def written(self, slot: Slot) -> tuple[Record, ...]:
        rows = (row.result for row in self.kept(slot) if row.is_valid())
        return tuple(filter(None, rows))[: slot.most]

    def check(self) -> None:
        if self.unknown and not self.owner.previewing:
            raise Refusal(Message("One of those rows is not for this kind of entry."))
        for slot in self.slots:
            count = len(self.kept(slot))
            if count > slot.most > 1:
                raise Refusal(Message("A list can have at most {n} rows.", n=slot.most))
            if count > slot.most:
                raise Refusal(Message("“{name}” takes one line. Remove one.", name=slot.ask.label))
            if count < slot.least:
                raise Refusal(Message("Add a line for what it does, or remove the action."))

    # As it is shown

    def groups(self, also: Slot | None = None) -> Groups:
        """The kinds of row that there is room for, and those of one more slot."""
        name = also.name if also else ""
        if name not in self._groups:
            fitting = [
                each
                for each in self.options
                if each.slot is also or len(self.kept(each.slot)) < each.slot.most
            ]
            if self.of_actions and fitting:
                fitting = self._first_lines()
            self._groups[name] = grouped(
                sorted(fitting, key=_likelihood),
                self.owner.writing,
                by_slot=self.in_row or self.of_actions,
                or_new=self.writes_in_passing,
            )
        return self._groups[name]

    def _first_lines(self) -> list[RowKind]:
        (slot,) = (each for each in slots(Action) if each.least)
        offered = slot.offered(self.owner.entry_kind, self.owner.writing.system)
        return [row_kind(slot, row, with_slot=True) for row in offered]

    @property
    def spare(self) -> str:
        """The prefix of the next row, while there is room for one."""
        if self.following >= MOST_NUMBERS or not self.groups():
            return ""
        return f"{self.prefix}-{self.following}{'-0' if self.of_actions else ''}"

    @property
    def invitation(self) -> Message:
        """The label of the button that adds a row, which is named after the first slot."""
        return sentences.INVITATIONS.get(self.slots[0].name, Message("Add a line…"))


def _likelihood(kind: RowKind) -> int:
    name = kind.slot.name
    return LIKELIEST_FIRST.index(name) if name in LIKELIEST_FIRST else len(LIKELIEST_FIRST)
