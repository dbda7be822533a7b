from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form
from fenaria.transfer.spreadsheets.sources import Source, from_file, from_text
from rules.messages import Message, Refusal


class TableForm(Form):
    file = forms.FileField(label=_("A CSV, TSV, XLSX or ODS file"), required=False)
    # Leading tabs are empty cells, so the text is not stripped.
    cells = forms.CharField(
        label=_("Or paste the cells, with their headings"),
        required=False,
        strip=False,
        widget=forms.Textarea,
    )

    def read(self) -> tuple[str, Source]:
        if file := self.cleaned_data["file"]:
            return file.name, from_file(file)
        if not self.cleaned_data["cells"].strip():
            raise Refusal(Message("Choose a file, or paste some cells."), "file")
        return "", from_text(self.cleaned_data["cells"])
