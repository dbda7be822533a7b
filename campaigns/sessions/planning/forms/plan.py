from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, ProseField, VersionField
from campaigns.core.versions import version_of
from campaigns.models import Member
from campaigns.sessions.planning.lines import LINKED, Kind, Target, targets_of
from campaigns.sessions.planning.models import LONGEST_LINE, PlanLine
from campaigns.world.mentions.reading import editable


class NoteForm(Form):
    text = ProseField(max_length=LONGEST_LINE)


class LineForm(Form):
    text = ProseField(label=_("What happens"), max_length=LONGEST_LINE, help_text="")
    link = forms.RegexField(  # its kind and its target, which the service checks
        rf"^({'|'.join(LINKED)}):[\w-]+\Z", label=_("Runs"), max_length=90, required=False
    )
    version = VersionField()

    def __init__(self, data: QueryDict | None, member: Member, line: PlanLine | None) -> None:
        self.member = member
        super().__init__(data)
        if line:
            self.initial = {
                "text": editable(line.text, member),
                "link": f"{line.kind}:{line.target}",
                "version": version_of(line.version),
            }

    def groups(self) -> list[tuple[Kind, list[Target]]]:
        return [(kind, found) for kind in LINKED if (found := targets_of(self.member, kind))]

    def typed(self) -> tuple[str, str, str]:
        """Its text, its kind and its target."""
        kind, _colon, target = self.cleaned_data["link"].partition(":")
        return self.cleaned_data["text"], kind or Kind.STEP, target


class DoneForm(Form):
    done = forms.BooleanField(required=False)


class MoveForm(Form):
    before = forms.SlugField(max_length=16)
