"""The form field for an amount, such as "Ego × 3" or "2d6 + 10", in either language."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

from django import forms
from django.conf import settings
from django.utils import translation

from campaigns.core.forms import refusals_as_errors
from campaigns.core.wording import render_message
from rules.amounts import Amount, Name, words
from rules.library import Entry, Library
from rules.messages import Text
from rules.records import Scope
from rules.system import AnySystem
from rules.vocabulary import Vocabulary, read_amount

NO_NAMES = Library((), {})


class AmountField(forms.Field):
    """Cleans to an amount as it is stored, or to None. Without a system, it takes no names.

    It knows the values among `entries`, or in `library`, that are not hidden from its reader.
    """

    def __init__(
        self,
        system: AnySystem | None = None,
        library: Library = NO_NAMES,
        scope: Scope = Scope.STANDING,
        *,
        entries: Iterable[Entry] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.system, self.library, self.scope = system, library, scope
        self.entries = library.values() if entries is None else list(entries)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}

    @cached_property
    def names(self) -> list[Name]:
        """Where two share a name, the book's comes first, and then one that is on offer."""
        known = (each for each in self.entries if self.library.reveal or not each.hidden)
        entries = sorted(known, key=lambda entry: entry.status != "active")
        return self.system.names(entries) if self.system else []

    @property
    def suggestions(self) -> list[str]:
        """The names that may go here, in the reader's language."""
        allowed = (name for name in self.names if name.scope in self.scope)
        return list(dict.fromkeys(render_message(name.words(self.library)) for name in allowed))

    def shown(self, stored: Amount | None) -> str:
        return "" if stored is None else render_message(words(stored, self.library))

    def vocabulary(self) -> Vocabulary:
        worded = tuple((name, name.words(self.library)) for name in self.names)
        return _vocabulary(worded, translation.get_language())

    def to_python(self, value: Any) -> Amount | None:
        typed = "" if value is None else str(value).strip()
        if not typed:
            return None
        has_names = self.system and any(each.isalpha() for each in typed)
        vocabulary = self.vocabulary() if has_names else None
        with refusals_as_errors():
            return read_amount(typed, vocabulary, self.scope)


@lru_cache(maxsize=16)
def _vocabulary(worded: tuple[tuple[Name, Text], ...], readers_language: str) -> Vocabulary:
    spelt = []
    for language in (readers_language, *dict(settings.LANGUAGES)):
        with translation.override(language):
            spelt += [(name, render_message(text)) for name, text in worded]
    return Vocabulary(spelt)
