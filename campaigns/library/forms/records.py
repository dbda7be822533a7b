"""A form generated from a record's questions: an entry, one of its rows, or the house rules."""

from collections.abc import Collection, Mapping
from typing import Any

from campaigns.core.forms import Form
from campaigns.core.wording import by_name, render_message
from campaigns.library.forms.fields import WordField, WordsField, field_for
from campaigns.library.selectors.entries import library_for, may_read
from campaigns.models import Member
from rules.field_specs import Question, questions
from rules.library import Entry
from rules.messages import Message, Text
from rules.records import Record


class RecordForm(Form):
    def __init__(
        self,
        data: Any,
        member: Member,
        kind: type[Record],
        start: Record | None,
        *,
        prefix: str | None = None,
        unasked: Collection[str] = (),
    ) -> None:
        super().__init__(data, prefix=prefix)
        self.member, self.kind, self.start = member, kind, start
        self.questions = [each for each in questions(kind) if each.name not in unasked]
        for question in self.questions:
            self.fields[question.name] = field_for(question, self.choices(question))
            if start:
                self.initial[question.name] = self.shown(question, start)
            elif question.shape.type is bool:
                self.initial[question.name] = question.default

    def choices(self, question: Question) -> Mapping[str, Text]:
        if not question.ask.entries:
            return question.options(self.member.campaign.system)
        member, library = self.member, library_for(self.member)
        named = question.answers(self.start) if self.start else ()
        usable = (
            entry
            for entry in library.values()
            if entry.role == question.ask.entries
            and (entry.status == "active" or (entry.proposer == member.id and not entry.approved))
            and may_read(member, entry)
        )
        return {key: library.name(key) for key in (*(e.key for e in by_name(usable)), *named)}

    def shown(self, question: Question, start: Record) -> Any:
        """A stored answer as this reader would write it."""
        stored, field = getattr(start, question.name), self.fields[question.name]
        if isinstance(field, WordField | WordsField):
            return field.shown(stored)
        if stored and question.shape.type is str and not hasattr(field, "choices"):
            return render_message(
                start.wording(stored) if isinstance(start, Entry) else Message(stored)
            )
        return stored

    def answers(self) -> dict[str, Any]:
        """The valid answers. Text that was shown translated, and left alone, stays as stored."""
        found = {}
        for question in self.questions:
            name = question.name
            if name not in self.cleaned_data:
                continue
            typed = self.cleaned_data[name]
            if self.start and typed == self.initial[name]:
                typed = getattr(self.start, name)
            elif typed is None or (typed == "" and question.ask.options):
                typed = None if question.shape.nullable else question.default
            found[name] = typed
        return found

    def record(self, **more: Any) -> Any:
        """The record as far as it is answered, or None while an answer that it needs is missing."""
        fields = more | self.answers()
        if any(each.required and each.name not in fields for each in self.questions):
            return None
        with self.refusals():  # answers can each be in bounds, and yet not go together
            return self.kind.model_validate(fields)
        return None
