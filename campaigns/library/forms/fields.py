"""A form field for each question that a record asks."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator

from campaigns.core.amounts import AmountField
from campaigns.core.forms import NumberField, ProseField, WholeField
from campaigns.core.prose import PLAIN_HELP
from campaigns.core.wording import render_message
from rules.amounts import Amount, words
from rules.field_specs import Question
from rules.messages import Message, Plural, Text
from rules.records import Names
from rules.terms import as_stored, fold, spoken, term

NOT_FOR_SALE = Message("not for sale")
MOST_COMPLETIONS = 60
UNTIL_THE_LAST_NAME = re.compile(r"(?:.*(?:[-+−*×/÷(,;]|\sx\s))?\s*", re.DOTALL)


class FormulaField(AmountField):
    """Left as it was shown, it stays as it is stored, even if its names cannot be typed now."""

    kept: tuple[str, Amount | None] = ("", None)

    def to_python(self, value: Any) -> Amount | None:
        return self.kept[1] if value == self.kept[0] else super().to_python(value)

    def completions(self, typed: str | None) -> list[str]:
        """What has been typed, with each name that its last word could be the start of."""
        typed = typed or ""
        begun = UNTIL_THE_LAST_NAME.sub("", typed, count=1)
        if begun[:1].isdigit():
            return []
        before, wanted = typed.removesuffix(begun), fold(begun)
        fitting = (name for name in self.suggestions if f" {wanted}" in f" {fold(name)}")
        return [before + name for name in fitting if fold(name) != wanted][:MOST_COMPLETIONS]


class WordField(forms.CharField):
    """Any word. A suggested one shows in the reader's language, and is stored as its key."""

    def __init__(self, suggest: Mapping[str, Message], **options: Any) -> None:
        super().__init__(**options)
        self.words = {key: render_message(word) for key, word in suggest.items()}

    def clean(self, value: Any) -> str:
        typed: str = super().clean(value)
        keys = {fold(word): key for key, word in self.words.items()}
        return keys.get(fold(typed)) or as_stored(typed)


class WordsField(forms.Field):
    """Several words, with commas between them."""

    def __init__(self, word: WordField, most: int, **options: Any) -> None:
        super().__init__(**options)
        self.word = word
        self.validators.append(at_most(most))

    def to_python(self, value: Any) -> tuple[str, ...]:
        typed = (self.word.clean(word) for word in re.split(r"[,;\n]", value or "") if word.strip())
        return tuple({term(word): word for word in typed}.values())


class PriceField(NumberField):
    def to_python(self, value: Any) -> Any:
        unsold = fold(str(value)) in (NOT_FOR_SALE.text, fold(render_message(NOT_FOR_SALE)))
        return None if unsold else super().to_python(value)

    def prepare_value(self, value: Any) -> Any:
        has_cents = isinstance(value, Decimal) and value % 1
        return render_message(round(value, 2)) if has_cents else super().prepare_value(value)


def at_most(most: int) -> MaxLengthValidator:
    return MaxLengthValidator(most, render_message(Plural("{n} at most.", "{n} at most.", most)))


def as_typed(question: Question, stored: Any, names: Names) -> Any:
    """A stored answer, other than free text, as this reader would enter it."""
    ask = question.ask
    if stored is None:
        return ""
    if ask.amount is not None:
        return render_message(words(stored, names))
    if ask.options or ask.entries or not (ask.suggest or question.shape.item):
        return stored
    each = stored if question.shape.item else (stored,)
    return ", ".join(render_message((ask.suggest or {}).get(word) or spoken(word)) for word in each)


def options_for(question: Question) -> dict[str, Any]:
    return {
        "label": render_message(question.ask.label),
        "help_text": render_message(question.ask.help or ""),
        "required": question.required,
    }


def field_for(question: Question, choices: Mapping[str, Text]) -> forms.Field:
    """`choices` are what a closed question may be answered with, here and by this member."""
    ask, shape, bounds = question.ask, question.shape, question.shape.bounds
    common = options_for(question)
    if ask.options or ask.entries:
        return _choice_field(question, choices, common)
    if shape.type is bool:
        return forms.BooleanField(**common)
    if shape.type in (int, Decimal):
        return _number_field(question, common)
    if shape.item:
        word = WordField(ask.suggest or {}, max_length=shape.item.bounds["max_length"])
        return WordsField(word, bounds["max_length"], **common)
    if ask.suggest:
        return WordField(ask.suggest, max_length=bounds["max_length"], **common)
    if question.is_prose:
        common["help_text"] = f"{common['help_text']} {PLAIN_HELP}".lstrip()
        return ProseField(max_length=bounds["max_length"], **common)
    return forms.CharField(max_length=bounds["max_length"], **common)


def _choice_field(
    question: Question, choices: Mapping[str, Text], common: dict[str, Any]
) -> forms.Field:
    listed = [(key, render_message(label)) for key, label in choices.items()]
    common["error_messages"] = {
        "invalid_choice": render_message(Message("Choose one from the list."))
    }
    if question.shape.item:
        most = at_most(question.shape.bounds["max_length"])
        return forms.MultipleChoiceField(
            choices=listed, widget=forms.CheckboxSelectMultiple, validators=[most], **common
        )
    if question.default:  # a list shows its first option until it has an answer
        listed.sort(key=lambda choice: choice[0] != question.default)
    else:
        blank = Message("Choose…") if question.required else question.ask.blank or Message("None")
        listed.insert(0, ("", render_message(blank)))
    return forms.ChoiceField(choices=listed, **common)


def _number_field(question: Question, common: dict[str, Any]) -> forms.Field:
    shape = question.shape
    limits = {"min_value": shape.bounds["ge"], "max_value": shape.bounds["le"]}
    field: forms.Field
    if shape.type is int:
        field = WholeField(**limits, **common)
    else:
        number = PriceField if shape.nullable else NumberField
        field = number(decimal_places=shape.bounds["decimal_places"], **limits, **common)
    if question.default is not None:
        field.widget.attrs["placeholder"] = render_message(question.default)
    return field
