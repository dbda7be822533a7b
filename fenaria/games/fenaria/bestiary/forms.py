from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, ProseField, VersionField, WholeField
from campaigns.core.versions import version_of
from campaigns.core.wording import by_name, render_message
from campaigns.table.models import Beast, Encounter
from fenaria.games.fenaria.bestiary.services import plan_of
from fenaria.games.fenaria.fields import ScoreField
from fenaria.games.fenaria.fights.roster import MOST_NPCS
from rules.fenaria.entries import Weapon
from rules.fenaria.fighters import Npc
from rules.library import Library


class NpcForm(Form):
    version = VersionField()
    name = forms.CharField(label=_("Name"), max_length=80)
    attack = ScoreField(label=_("Attack"))
    defense = ScoreField(label=_("Defense"))
    damage_cycle = ScoreField(label=_("Damage Cycle"))
    movement = ScoreField(label=_("Movement"))
    vitality = ScoreField(label=_("Vitality"))
    weapon = forms.ChoiceField(
        label=_("Weapon"),
        required=False,
        help_text=_("It brings the conditions that it inflicts. Count its bonus in Attack."),
    )
    body = ScoreField(label=_("Body"), required=False)
    ego = ScoreField(label=_("Ego"), required=False)
    luck = ScoreField(label=_("Luck"), required=False)
    attacks_per_turn = WholeField(
        label=_("Attacks per turn"),
        min_value=1,
        max_value=20,
        required=False,
        help_text=_("Empty means that Movement decides."),
    )
    unarmed = forms.BooleanField(label=_("Without a weapon, it fights unarmed"), required=False)
    inverted = forms.BooleanField(label=_("Its attacks are inverted"), required=False)
    counters_hits = forms.BooleanField(
        label=_("While ready, it also counters unarmed attacks that hit"), required=False
    )
    notes = ProseField(label=_("Notes"), max_length=2000)
    count = WholeField(label=_("How many"), min_value=1, max_value=MOST_NPCS, required=False)
    hidden = forms.BooleanField(label=_("Hidden from the players"), required=False)

    def __init__(self, data: Any, library: Library, npc: Npc | None = None) -> None:
        stored = npc.to_json() if npc else {"count": 1}
        super().__init__(data, initial=stored | {"version": version_of(stored)})
        weapons = by_name(
            weapon
            for weapon in library.of(Weapon)
            if weapon.key == stored.get("weapon") or (weapon.status == "active" and weapon.strikes)
        )
        choices = [(weapon.key, render_message(weapon.title)) for weapon in weapons]
        self.offer("weapon", [("", _("None from the library")), *choices])

    def npc(self) -> Npc:
        given = {name: self.cleaned_data[name] for name in Npc.model_fields}
        return Npc(**{name: value for name, value in given.items() if value is not None})


class EncounterForm(Form):
    version = VersionField()
    name = forms.CharField(label=_("Name"), max_length=80)
    hidden = forms.BooleanField(label=_("They arrive hidden from the players"), required=False)

    def __init__(self, data: Any, beasts: list[Beast], encounter: Encounter | None = None) -> None:
        plan = plan_of(encounter) if encounter else {"counts": {}}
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
