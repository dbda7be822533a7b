"""The entry editor's form and the house rules' form, for any kind of entry in any system."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import VersionField
from campaigns.core.versions import version_of
from campaigns.core.wording import render_message
from campaigns.library.forms.records import RecordForm
from campaigns.library.forms.rows import MOST_ROWS, Rows
from campaigns.library.selectors.entries import editable_fields, library_for, may_read
from campaigns.models import Member
from campaigns.rows import new_id
from rules.field_specs import questions
from rules.library import Entry
from rules.messages import Message
from rules.records import Record

UNNAMED = Message("Not named yet")


class EntryForm(RecordForm):
    """`entry` is what has been written so far, and `alongside` the new entries that it names."""

    version = VersionField()
    seen = forms.CharField(required=False)  # the versions of the linked proposals that it showed
    hidden = forms.BooleanField(
        label=_("Hidden from the players"),
        help_text=_("Only referees see it, until you reveal it."),
        required=False,
    )

    def __init__(
        self,
        data: Any,
        member: Member,
        kind: type[Entry],
        start: Entry | None = None,
        saved: Entry | None = None,
    ) -> None:
        super().__init__(data, member, kind, start)
        self.entry, self.saved = start, saved
        self.alongside: list[Entry] = []
        self.rows_complete = True
        needs, effects = (start.requirements, start.effects) if start else ((), ())
        self.requirements = Rows(data, member, "requirements", kind.requirement_types, needs)
        self.effects = Rows(data, member, "effects", kind.effect_types, effects)
        self.initial["version"] = version_of(editable_fields(saved)) if saved else ""
        self.initial["hidden"] = bool(start and start.hidden)
        if not member.is_referee or member.campaign.personal:
            del self.fields["hidden"]

    def clean(self) -> None:
        fields: dict[str, Any] = {"key": new_id()}
        if self.saved:
            fields = self.saved.model_dump(include={"key", "source", "status", "proposer"})
        fields["hidden"] = self.cleaned_data.get("hidden", False)
        new_entries: dict[tuple[str, str], Entry] = {}
        for rows in (self.requirements, self.effects):
            with self.refusals():
                rows.refuse_extras()
            read = [form.row(new_entries) for form in rows.kept[:MOST_ROWS]]
            fields[rows.name] = tuple(filter(None, read))
            self.rows_complete &= all(read)
        self.alongside = [new.replace(hidden=fields["hidden"]) for new in new_entries.values()]
        self.entry = self.record(name=render_message(UNNAMED), **fields)

    def confirmed(self) -> bool:
        return super().confirmed() and self.rows_complete

    @property
    def status(self) -> int:
        return super().status if self.previewing or self.rows_complete else 422

    @property
    def complete(self) -> bool:
        return not self.errors and self.rows_complete and self.entry is not None


def variant_of(member: Member, original: Entry) -> Entry:
    """A copy to start a new entry from, without the rows that name what this member cannot read."""
    name = Message("{name} (copy)", name=render_message(original.title)[:60])
    library = library_for(member)
    unread = {k for k in original.mentions() if not may_read(member, library.get(k, original))}
    rows = {
        part: [row for row in getattr(original, part) if getattr(row, "entry", "") not in unread]
        for part in ("requirements", "effects")
    }
    return fresh_copy(original).replace(name=render_message(name), **rows)


def fresh_copy(entry: Entry) -> Entry:
    """The same rules as a new entry, with its text as this reader sees it."""
    texts = {
        question.name: render_message(entry.wording(getattr(entry, question.name)))
        for question in questions(type(entry))
        if question.is_prose or question.name == "name"
    }
    return entry.replace(key=new_id(), source="homebrew", status="active", proposer="", **texts)


class HouseRulesForm(RecordForm):
    version = VersionField()

    def __init__(self, data: Any, member: Member) -> None:
        saved = member.campaign.house_rules
        super().__init__(data, member, type(saved), saved)
        self.initial["version"] = version_of(saved.to_json())
        self.house_rules: Record = saved

    def clean(self) -> None:
        self.house_rules = self.record(**dict(self.house_rules)) or self.house_rules
