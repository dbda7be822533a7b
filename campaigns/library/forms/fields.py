"""A form field for each question that a record asks."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator

from campaigns.core.forms import NumberField, ProseField, WholeField
from campaigns.core.prose import PLAIN_HELP
from campaigns.core.wording import render_message
from rules.field_specs import Question
from rules.messages import Message, Plural, Text
from rules.terms import as_stored, fold, spoken, term

NOT_FOR_SALE = Message("not for sale")


class WordField(forms.CharField):
    """Any word. A suggested one shows in the reader's language, and is stored as its key."""

    def __init__(self, suggest: Mapping[str, Message], **options: Any) -> None:
        super().__init__(**options)
        self.words = {key: render_message(word) for key, word in suggest.items()}

    def shown(self, stored: str) -> str:
        return self.words.get(stored) or render_message(spoken(stored))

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

    def shown(self, stored: tuple[str, ...]) -> str:
        return ", ".join(map(self.word.shown, stored))

    def to_python(self, value: Any) -> tuple[str, ...]:
        words = (self.word.clean(word) for word in re.split(r"[,;\n]", value or "") if word.strip())
        return tuple({term(word): word for word in words}.values())


class PriceField(NumberField):
    def to_python(self, value: Any) -> Any:
        unsold = fold(str(value)) in (NOT_FOR_SALE.text, fold(render_message(NOT_FOR_SALE)))
        return None if unsold else super().to_python(value)

    def prepare_value(self, value: Any) -> Any:
        has_cents = isinstance(value, Decimal) and value % 1
        return render_message(round(value, 2)) if has_cents else super().prepare_value(value)


def at_most(most: int) -> MaxLengthValidator:
    return MaxLengthValidator(most, render_message(Plural("{n} at most.", "{n} at most.", most)))


def field_for(question: Question, choices: Mapping[str, Text]) -> forms.Field:
    """`choices` are what a closed question may be answered with, here and by this member."""
    ask, shape, bounds = question.ask, question.shape, question.shape.bounds
    common: dict[str, Any] = {
        "label": render_message(ask.label),
        "help_text": render_message(ask.help or ""),
        "required": question.required,
    }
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
        listed.insert(
            0, ("", render_message(Message("Choose…") if question.required else Message("None")))
        )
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
