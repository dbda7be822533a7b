from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import ProseField, WholeField
from campaigns.core.wording import by_name, render_message
from campaigns.library.cache import library_of
from campaigns.models import Campaign
from campaigns.table.forms import BaseNpcForm
from fenaria.games.fenaria.fields import ScoreField
from rules.fenaria.entries import Weapon
from rules.fenaria.npcs import Npc


class NpcForm(BaseNpcForm):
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

    def __init__(self, data: Any, campaign: Campaign, npc: Npc | None = None) -> None:
        super().__init__(data, campaign, npc)
        weapons = by_name(
            weapon
            for weapon in library_of(campaign).of(Weapon)
            if (npc and weapon.key == npc.weapon) or (weapon.status == "active" and weapon.strikes)
        )
        choices = [(weapon.key, render_message(weapon.title)) for weapon in weapons]
        self.offer("weapon", [("", _("None from the library")), *choices])
