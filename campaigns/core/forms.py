"""The form and the fields that every page builds on."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from types import TracebackType
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from campaigns.core.numbers import read_decimal, unambiguous
from campaigns.core.prose import FORMATTING_HELP
from campaigns.core.responses import page_shown
from campaigns.core.versions import Conflict
from campaigns.core.wording import render_message
from rules.messages import Message, Refusal


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. Unlike `request.POST or None`, it binds an empty POST.

    Once a write is done and `show_page` is answering it, there is nothing left to bind.
    """
    return request.POST if request.method == "POST" and not page_shown(request) else None


class Form(forms.Form):
    conflict: Conflict | None = None

    @property
    def query(self) -> QueryDict:
        """The bound data, for fields that a form reads by hand."""
        return self.data if isinstance(self.data, QueryDict) else QueryDict()

    def offer(self, name: str, choices: Iterable[tuple[str, Any]]) -> None:
        """Scope a choice field to this campaign."""
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices)

    @property
    def previewing(self) -> bool:
        """A live form is posted on every change, to be shown again and not to be saved."""
        return "preview" in self.data

    @property
    def status(self) -> int:
        if self.conflict:
            return 409
        return 422 if self.errors and not self.previewing else 200

    def confirmed(self) -> bool:
        return self.is_valid() and not self.previewing

    def refusals(self) -> "Refusals":
        """Around a service call: shows a refusal on this form, which keeps what was typed."""
        return Refusals(self)

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, Conflict):
            self.conflict = refusal
        else:
            field = refusal.field if refusal.field in self.fields else None
            self.add_error(field, render_message(refusal.message))

    def require(self) -> dict[str, Any]:
        """The cleaned data of a small form within another page, or a Refusal for its field."""
        if self.is_valid():
            return self.cleaned_data
        name, errors = next(iter(self.errors.items()))
        reason: str | Message = str(errors[0])
        if name in self.fields and (label := self.fields[name].label):
            reason = Message("{name}: {reason}", name=str(label), reason=reason)
        raise Refusal(reason, self.add_prefix(name))


class Refusals:
    """A class and not a generator, so that mypy knows that the code after it can be reached."""

    def __init__(self, form: Form) -> None:
        self.form = form

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> bool:
        if isinstance(error, Refusal):
            self.form.refuse(error)
        return isinstance(error, Refusal)


@contextmanager
def refusals_as_errors() -> Iterator[None]:
    """While a field is cleaned: what the rules refuse becomes that field's error."""
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(render_message(refusal.message), code="invalid") from None


class VersionField(forms.CharField):
    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(required=False, max_length=64)


class ProseField(forms.CharField):
    """Several lines of text, whose length does not depend on the browser's line endings."""

    widget = forms.Textarea

    def __init__(self, *, max_length: int = 5000, required: bool = False, **options: Any) -> None:
        options.setdefault("help_text", FORMATTING_HELP)
        super().__init__(max_length=max_length, required=required, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class WholeField(forms.IntegerField):
    """A bounded whole number, typed as text so that a slip is kept and explained."""

    def __init__(self, *, min_value: int, max_value: int, **options: Any) -> None:
        # Phones' number pads have no minus sign.
        attrs = {"inputmode": "numeric"} if min_value >= 0 else {}
        options.setdefault("widget", forms.TextInput(attrs))
        super().__init__(min_value=min_value, max_value=max_value, **options)

    def to_python(self, value: Any) -> int | None:
        text = "" if value is None else str(value).strip().replace("−", "-")
        if text.endswith(".000"):  # Django would read a Brazilian's thousand as one
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python(text)


class NumberField(forms.DecimalField):
    """A weight or a sum of money, with either decimal mark."""

    widget = forms.TextInput({"inputmode": "decimal"})

    def to_python(self, value: Any) -> Any:
        if value is None or not str(value).strip():
            return None
        with refusals_as_errors():
            return Decimal(f"{read_decimal(str(value)).normalize():f}")

    def prepare_value(self, value: Any) -> Any:
        return render_message(unambiguous(value)) if isinstance(value, Decimal) else value
