from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, VersionField, WholeField
from campaigns.core.versions import version_of
from campaigns.models import Campaign
from campaigns.table.models import MOST_NPCS, Beast, Encounter
from campaigns.table.selectors import bestiary_of
from rules.npcs import BaseNpc


class KeyField(forms.CharField):
    """Names something that the service looks up for itself."""

    def __init__(self) -> None:
        super().__init__(required=False, max_length=300)


class EndFightForm(Form):
    fight = KeyField()


class SendForm(Form):
    beast_id = KeyField()
    count = WholeField(label=_("How many"), min_value=1, max_value=MOST_NPCS)
    hidden = forms.BooleanField(required=False)


class BaseNpcForm(Form):
    """A game's subclass adds a field for each other field of its NPC."""

    version = VersionField()
    name = forms.CharField(label=_("Name"), max_length=80)
    count = WholeField(label=_("How many"), min_value=1, max_value=MOST_NPCS, required=False)
    hidden = forms.BooleanField(label=_("Hidden from the players"), required=False)

    def __init__(self, data: Any, campaign: Campaign, npc: BaseNpc | None = None) -> None:
        stored = npc.to_json() if npc else {"count": 1}
        super().__init__(data, initial=stored | {"version": version_of(stored)})
        self.record = bestiary_of(campaign).npc

    def npc(self) -> Any:
        given = {name: self.cleaned_data.get(name) for name in self.record.model_fields}
        return self.record(**{name: value for name, value in given.items() if value is not None})


class EncounterForm(Form):
    version = VersionField()
    name = forms.CharField(label=_("Name"), max_length=80)
    hidden = forms.BooleanField(label=_("They arrive hidden from the players"), required=False)

    def __init__(self, data: Any, beasts: list[Beast], encounter: Encounter | None = None) -> None:
        plan = encounter.plan if encounter else {"counts": {}}
        super().__init__(data, initial=plan | {"version": version_of(plan)})
        self.beasts = beasts
        for beast in beasts:
            self.fields[beast.id] = WholeField(
                min_value=0,
                max_value=MOST_NPCS,
                required=False,
                initial=plan["counts"].get(beast.id, 0),
            )

    def counts(self) -> dict[str, int]:
        return {beast.id: self.cleaned_data[beast.id] or 0 for beast in self.beasts}
