"""The entry editor's form and the house rules' form, for any kind of entry in any system."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.core.emblems import EMBLEMS
from campaigns.core.face_fields import EmblemField
from campaigns.core.forms import VersionField
from campaigns.core.versions import version_of
from campaigns.core.wording import render_message
from campaigns.library.forms.rows import NewEntryForm, RulesForm, usable_name
from campaigns.library.forms.tables import ResultsField
from campaigns.library.forms.writing import Writing
from campaigns.library.selectors.entries import editable_fields
from campaigns.library.selectors.kinds import kinds_like
from campaigns.library.selectors.starts import UNSAVED
from campaigns.models import Member
from campaigns.rows import new_id
from rules.library import Entry, mentioned_in
from rules.packs import Recipe
from rules.random_tables.drawing import DEEPEST
from rules.random_tables.entries import RandomTable
from rules.rekeying import rekeyed


class EntryForm(RulesForm):
    """`entry` is what has been written so far, and `alongside` the new entries that it names."""

    DEEPEST_DRAW = DEEPEST

    version = VersionField()
    seen = forms.CharField(required=False)  # the versions of the linked proposals that it showed
    emblem = EmblemField()
    becomes = forms.ChoiceField(label=_("Kind of entry"), required=False)
    hidden = forms.BooleanField(
        label=_("Hidden from the players"),
        help_text=_("Only referees see it, until you reveal it."),
        required=False,
    )

    def __init__(
        self,
        data: QueryDict | None,
        member: Member,
        kind: type[Entry],
        start: Entry | None = None,
        saved: Entry | None = None,
        recipe: Recipe | None = None,
    ) -> None:
        named = start.mentions() if start else ()
        writing = Writing(data, member, named, recipe.alongside if recipe else ())
        alike = kinds_like(kind, writing.system)
        kind = alike.get(writing.data.get("becomes", ""), kind)
        super().__init__(writing, kind, start, None, fresh=data is None)
        self.member, self.saved, self.recipe = member, saved, recipe
        self.entry_kind, self.scope = kind, kind.scope
        if self.fresh:
            self.fill_in("version", version_of(editable_fields(saved)) if saved else "")
            self.fill_in("hidden", bool(start and start.hidden))
        if self.fresh and recipe:
            self.query["name"] = ""
        self.fill_in("emblem", start.emblem if start and start.emblem in EMBLEMS else "")
        self.fill_in("becomes", kind.kind)
        if not saved and (kind.role != "picked" or "values" in kind.lists):  # it may name itself
            writing.drafts[UNSAVED] = kind(key=UNSAVED, name=usable_name(self.typed("name")))
        self.list_each_slot()
        for form in self.walk():
            form.add_fields()
        if issubclass(kind, RandomTable):
            self.fields["results"] = results = ResultsField(writing, start)
            self.fill_in("results", results.shown)
        self.offer("becomes", ((key, render_message(k.kind_name)) for key, k in alike.items()))
        if len(alike) == 1:
            del self.fields["becomes"]
        if not member.is_referee or member.campaign.personal:
            del self.fields["hidden"]

    def unasked(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"key": UNSAVED}
        if self.saved:
            fields = self.saved.model_dump(include={"key", "source", "status", "proposer"})
        fields |= self.cleaned_data.get("results", {})
        return fields | {
            "name": usable_name(""),
            "hidden": self.cleaned_data.get("hidden", False),
            "emblem": self.cleaned_data.get("emblem", ""),
        }

    @property
    def entry(self) -> Entry | None:
        self.is_valid()
        entry: Entry | None = self.result
        return entry

    @property
    def alongside(self) -> list[Entry]:
        hidden = bool(self.entry and self.entry.hidden)
        written = (
            (form.is_valid() and form.result) or self.writing.drafts[form.key]
            for form in self.walk()
            if isinstance(form, NewEntryForm) and not form.removed
        )
        return [entry.replace(hidden=hidden) for entry in written]

    @property
    def rows_complete(self) -> bool:
        return all(child.complete for child in self.children)

    @property
    def can_be_tried(self) -> bool:
        """Whether its rules are whole, whatever is wrong with its name."""
        return self.rows_complete and self.errors.keys() <= {"name"}


def with_keys(
    entry: Entry, alongside: Sequence[Entry], *, as_new: bool = True
) -> tuple[Entry, list[Entry]]:
    """What the form wrote, with a lasting key for each new entry."""
    keys = {each.key: new_id() for each in ([entry, *alongside] if as_new else alongside)}
    return rekeyed(entry, keys), [rekeyed(each, keys) for each in alongside]


class HouseRulesForm(RulesForm):
    version = VersionField()

    def __init__(self, data: QueryDict | None, member: Member) -> None:
        saved = member.campaign.house_rules
        writing = Writing(data, member, mentioned_in(saved))
        super().__init__(writing, type(saved), saved, None, fresh=data is None)
        if self.fresh:
            self.fill_in("version", version_of(saved.to_json()))
        self.list_each_slot()
        for form in self.walk():
            form.add_fields()

    def unasked(self) -> dict[str, Any]:
        return dict(self.start or ())

    @property
    def house_rules(self) -> Any:
        self.is_valid()
        return self.result or self.start
