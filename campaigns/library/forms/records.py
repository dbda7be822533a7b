"""A form for the plain questions of an entry, of one of its rows, or of the house rules."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms
from pydantic import ValidationError

from campaigns.core.forms import Form
from campaigns.core.wording import render_message
from campaigns.library.forms.fields import FormulaField, as_typed, field_for, options_for
from campaigns.library.forms.writing import Writing
from campaigns.library.selectors.entries import library_for
from rules.field_specs import Question, questions
from rules.library import Entry
from rules.messages import Message, Refusal, Text
from rules.records import Record, Scope, fault_in


class RecordForm(Form):
    """It is always bound. A `fresh` one has not been shown yet, and answers as `start` does."""

    scope = Scope.STANDING  # of its amounts
    writes_in_passing = False

    def __init__(
        self,
        writing: Writing,
        kind: type[Record],
        start: Record | None,
        prefix: str | None,
        *,
        fresh: bool,
    ) -> None:
        super().__init__(writing.data, prefix=prefix)
        self.writing, self.kind, self.start, self.fresh = writing, kind, start, fresh
        self.questions = [q for q in questions(kind) if q.name not in writing.system.unasked]
        for question in self.questions:
            self.initial[question.name] = self.shown(question)
            # An unticked box sends nothing. Any other field is missing only when it is new.
            if fresh or (prefix and not _is_ticked(question)):
                self.fill_in(question.name, self.initial[question.name])

    def typed(self, name: str) -> str:
        return self.query.get(self.add_prefix(name), "")

    def fill_in(self, name: str, answer: Any) -> None:
        """Give a field this answer, unless the browser sent one."""
        if self.add_prefix(name) not in self.query and answer is not False:
            many = isinstance(answer, tuple)
            self.query.setlist(self.add_prefix(name), list(answer) if many else [_text(answer)])

    def stored(self, question: Question) -> Any:
        return getattr(self.start, question.name, question.default)

    def shown(self, question: Question) -> Any:
        """The first answer, as this reader would write it."""
        stored, ask = self.stored(question), question.ask
        if (
            stored
            and question.shape.type is str
            and not (ask.options or ask.entries or ask.suggest)
        ):
            start = self.start
            return render_message(
                start.wording(stored) if isinstance(start, Entry) else Message(stored)
            )
        if isinstance(stored, Decimal) and stored == question.default:
            return ""
        return as_typed(question, stored, library_for(self.writing.member))

    def add_fields(self) -> None:
        for question in self.questions:
            field = self.fields[question.name] = self._field(question)
            if isinstance(first := self.initial[question.name], Decimal) and self.fresh:
                self.query[self.add_prefix(question.name)] = field.prepare_value(first)
            if question.ask.blank and not isinstance(field, forms.ChoiceField):
                field.widget.attrs["placeholder"] = render_message(question.ask.blank)

    def _field(self, question: Question) -> forms.Field:
        if question.ask.amount is None:
            return field_for(question, self.choices(question))
        writing, scope = self.writing, self.scope | question.scope
        field = FormulaField(writing.system, writing.known, scope, **options_for(question))
        field.kept = (self.initial[question.name], self.stored(question))
        field.widget.attrs["placeholder"] = field.shown(question.default)
        return field

    def choices(self, question: Question) -> Mapping[str, Text]:
        """What is on offer, and whatever the record already names."""
        writing = self.writing
        if not question.ask.list_name:
            return question.options(writing.system)
        offered = writing.choices(question, or_new=self.writes_in_passing)
        stored = self.stored(question)
        named = stored if isinstance(stored, tuple) else (stored,)
        others = [key for key in named if key and key not in offered and key not in writing.unsaved]
        return {**offered} | {key: writing.names.label(key) for key in others}

    def answer(self, name: str) -> Any:
        """A field's cleaned value, or None if it is not valid."""
        self.is_valid()
        return self.cleaned_data.get(name)

    def answers(self) -> dict[str, Any]:
        """The valid answers. Text that was shown translated, and left alone, stays as stored."""
        found = {}
        for question in self.questions:
            name = question.name
            if name not in self.cleaned_data:
                continue
            typed = self.cleaned_data[name]
            if self.start and typed == self.initial[name]:
                typed = self.stored(question)
            elif typed is None or (typed == "" and question.ask.options):
                typed = None if question.shape.nullable else question.default
            found[name] = typed
        return found

    def record(self, fields: dict[str, Any]) -> Any:
        """The record as far as it is answered, or None while an answer that it needs is missing."""
        if any(each.required and each.name not in fields for each in self.questions):
            return None
        with self.refusals():  # answers can each be in bounds, and yet not go together
            try:
                return self.kind.model_validate(fields)
            except ValidationError as error:
                where, why = fault_in(error)
                raise Refusal(
                    Message("This cannot be saved: {reason}.", reason=why), where
                ) from None
        return None


def _is_ticked(question: Question) -> bool:
    ask = question.ask
    return question.shape.type is bool or bool(question.shape.item and ask.list_name)


def _text(answer: Any) -> str:
    return "on" if answer is True else str(answer)
