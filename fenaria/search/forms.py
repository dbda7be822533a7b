from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form
from campaigns.core.wording import render_message
from fenaria.search.words import words_in
from rules.messages import Message

LONGEST_SEARCH = 500
MOST_WORDS = 20


class SearchForm(Form):
    q = forms.CharField(label=_("Search"), max_length=LONGEST_SEARCH, required=False)

    def clean_q(self) -> str:
        typed: str = self.cleaned_data["q"]
        if len(set(words_in(typed))) > MOST_WORDS:
            message = Message("Search for at most {n} words.", n=MOST_WORDS)
            raise forms.ValidationError(render_message(message))
        return typed

    def words(self) -> list[str]:
        return list(dict.fromkeys(words_in(self.cleaned_data["q"]))) if self.is_valid() else []
