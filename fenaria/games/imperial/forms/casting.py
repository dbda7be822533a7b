"""What an Imperial action may ask beyond any game's: an attribute, a drain and a component."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, WholeField
from campaigns.core.wording import render_message
from campaigns.library.cache import library_of
from campaigns.models import Campaign
from campaigns.table.forms import UseForm
from rules.bearers import Bearer
from rules.imperial.entries import MOST_ENERGY, Spell
from rules.imperial.state import Drain
from rules.imperial.values import ATTRIBUTES, HIGHEST, LABELS, LOWEST, POOLS, SKILLS
from rules.table.actors import Actor
from rules.table.previews import Offer


def named(scores: Iterable[str]) -> list[tuple[str, str]]:
    return [(key, render_message(LABELS[key])) for key in scores]


class StackField(forms.ChoiceField):
    """Accepts any stack's id. If that stack is gone, the casting refuses with the reason."""

    def valid_value(self, value: str) -> bool:
        return len(value) <= 60


class DrainFields(Form):
    component = StackField(label=_("Use up"), required=False)
    drain = forms.ChoiceField(
        label=_("Score to drain"), required=False, choices=lambda: [("", _("None")), *named(LOWEST)]
    )
    amount = WholeField(label=_("Lower it by"), min_value=1, max_value=HIGHEST, required=False)
    energy = WholeField(
        label=_("Energy that it yields"), min_value=1, max_value=MOST_ENERGY, required=False
    )

    def ask_to_pay(self, caster: Bearer, pool: str) -> list[str]:
        """The names of the fields that this character's casting has."""
        carried = caster.vitals.belongings.components(caster.library)
        stacks = ((key, render_message(title)) for key, title in carried)
        self.offer("component", [("", _("Components not on my list")), *stacks])
        asked = ["component"] if carried and POOLS[pool].uses_components else []
        return [*asked, "drain", *(("amount", "energy") if self.data.get("drain") else ())]

    def chosen_drain(self, name: str) -> Drain | None:
        typed = self.cleaned_data
        if not typed.get("drain"):
            return None
        amount, energy = typed.get("amount") or 1, typed.get("energy") or 1
        return Drain(name=name, score=typed["drain"], amount=amount, energy=energy)


class ImperialUseForm(UseForm, DrainFields):
    attribute = forms.ChoiceField(
        label=_("Attribute"),
        required=False,
        choices=lambda: [("", _("The usual one")), *named(ATTRIBUTES)],
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data, campaign)
        self.fields["modifier"].label = _("Ranks more or fewer")
        for name in ("amount", "energy"):
            self.fields[name].widget.attrs["placeholder"] = "1"

    def prepare(self, actor: Actor, offer: Offer) -> None:
        super().prepare(actor, offer)
        skill = SKILLS.get(getattr(offer.action.roll, "skill", ""))
        self.asks += ["attribute"] if skill and skill.any_attribute else []
        if isinstance(spell := offer.held.entry, Spell) and actor.npc is None:
            self.asks += self.ask_to_pay(actor.bearer, spell.pool)

    @property
    def may_pay_otherwise(self) -> bool:
        return bool(self.data.get("drain"))

    def chosen_so_far(self) -> dict[str, Any]:
        chosen, typed = super().chosen_so_far(), self.cleaned_data
        key = typed.get("action", "").partition(":")[0]
        spell = library_of(self.campaign).find(key, Spell) if typed.get("drain") else None
        return chosen | {
            "attribute": typed.get("attribute", ""),
            "component": typed.get("component", ""),
            "drain": self.chosen_drain(spell.name) if spell else None,
        }
