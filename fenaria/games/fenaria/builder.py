from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import WholeField
from campaigns.core.wording import by_name, render_message
from campaigns.models import Member
from characters.builder.forms import BuildForm
from characters.builder.picks import in_use, read_picks
from characters.builder.shortlists import shortlist
from characters.models import Character
from rules.fenaria.build import Attributes, Build
from rules.fenaria.creation import offer
from rules.fenaria.entries import Extension, Species, Spell, Temperament
from rules.fenaria.ready_made import READY_MADE
from rules.fenaria.sheet import Sheet
from rules.fenaria.values import ATTRIBUTES, DERIVED, PURPOSES
from rules.messages import Message
from rules.records import MAX_SCORE


class FenariaBuildForm(BuildForm):
    ready_made = READY_MADE

    species = forms.ChoiceField(required=False)
    fight = WholeField(min_value=0, max_value=MAX_SCORE)
    body = WholeField(min_value=0, max_value=MAX_SCORE)
    ego = WholeField(min_value=0, max_value=MAX_SCORE)
    luck = WholeField(min_value=0, max_value=MAX_SCORE)
    pick = forms.Field(required=False)
    temperaments = forms.MultipleChoiceField(required=False)
    own_temperament = forms.CharField(
        label=_("Or in your own words"), max_length=80, required=False
    )

    def __init__(self, data: Any, member: Member, character: Character) -> None:
        super().__init__(data, member, character)
        sheet = character.sheet_as(Sheet)
        self.stored = build = sheet.build
        held = self.held
        self.all_species = sheet.library.offered(Species, member.id, held)
        self.extensions = sheet.library.offered(Extension, member.id, held)
        self.spells = sheet.library.offered(Spell, member.id, held)
        self.archetypes = sheet.library.offered(Temperament, member.id, held)
        for name, entries in (("species", self.all_species), ("temperaments", self.archetypes)):
            self.offer(name, [(entry.key, entry.name) for entry in entries])
        self.initial.update(
            build.attributes.model_dump(),
            species=build.species,
            temperaments=list(build.temperaments),
            own_temperament=build.own_temperament,
        )

    def clean_temperaments(self) -> list[str]:
        ticked = self.cleaned_data["temperaments"]
        # In their stored order, so that sending the form unchanged changes nothing.
        chosen = [
            key for key in dict.fromkeys([*self.stored.temperaments, *ticked]) if key in ticked
        ]
        if len(chosen) > 2:
            raise forms.ValidationError(render_message(Message("Choose two at most.")))
        return chosen

    def clean(self) -> None:
        self.cleaned_data.pop("pick", None)
        with self.refusals():
            picks = read_picks(self.query, [*self.extensions, *self.spells], self.stored.picks)
            spells = {spell.key for spell in self.spells}
            self.cleaned_data["picks"] = [
                pick.replace(subject="") if pick.entry in spells else pick for pick in picks
            ]

    def build(self) -> Build:
        typed, stored = self.cleaned_data, self.stored
        bought = Attributes(**{key: typed.get(key, stored.attributes[key]) for key in ATTRIBUTES})
        others = ("species", "picks", "temperaments", "own_temperament")
        return stored.replace(
            attributes=bought, **{key: typed[key] for key in others if key in typed}
        )

    def context(self, sheet: Sheet) -> dict[str, Any]:
        chosen = {*sheet.uses(), *in_use(self.query)}
        sort = self.sorter(sheet, offer)
        return {
            "all_species": shortlist("species", self.all_species, self.query, chosen),
            "extensions": sort(shortlist("extensions", self.extensions, self.query, chosen)),
            "spells": sort(shortlist("spells", self.spells, self.query, chosen)),
            "archetypes": by_name(self.archetypes),
            "purposes": PURPOSES,
            "derived": DERIVED,
        }
