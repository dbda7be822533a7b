from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import WholeField
from campaigns.core.wording import by_name, render_message
from campaigns.models import Campaign
from campaigns.table.bestiary_forms import BaseNpcForm
from fenaria.games.fenaria.fields import ScoreField
from rules.fenaria.npcs import Npc
from rules.gear import Equipment
from rules.records import MAX_SCORE


class NpcForm(BaseNpcForm):
    book_scores: ClassVar = {"fight": (0, MAX_SCORE)}

    attack = ScoreField(label=_("Attack"))
    defense = ScoreField(label=_("Defense"))
    damage_cycle = ScoreField(label=_("Damage Cycle"))
    movement = ScoreField(label=_("Movement"))
    vitality = ScoreField(label=_("Vitality"))
    weapon = forms.ChoiceField(
        label=_("Weapon"),
        required=False,
        help_text=_("Count its bonus in Attack. All else that it does comes with it."),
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

    def __init__(self, data: Any, campaign: Campaign, npc: Npc | None = None) -> None:
        super().__init__(data, campaign, npc)
        weapons = by_name(
            weapon
            for weapon in self.library.of(Equipment)
            if (npc and weapon.key == npc.weapon) or (weapon.status == "active" and weapon.strikes)
        )
        choices = [(weapon.key, render_message(weapon.title)) for weapon in weapons]
        self.offer("weapon", [("", _("None from the library")), *choices])
