from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.amounts import AmountField
from campaigns.core.forms import Form, WholeField
from campaigns.core.wording import render_message
from campaigns.models import Campaign
from campaigns.table.fields import FacesField, KeyField, KeysField, ModifierField, OptionField
from campaigns.table.models import MOST_NPCS, Lineup
from campaigns.table.sides import WAYS, Side
from rules.amounts import Amount
from rules.durations import UNITS
from rules.messages import Message, Refusal
from rules.records import MAX_SCORE, Scope
from rules.table.actors import Actor
from rules.table.previews import Offer

MOST_AT_ONCE = 1_000_000
IMPROVISED = "anyone"  # in place of a beast's id


class EndFightForm(Form):
    fight = KeyField()


class SendForm(Form):
    beast_id = KeyField()
    count = WholeField(label=_("How many"), min_value=1, max_value=MOST_NPCS)
    hidden = forms.BooleanField(required=False)


class AmountForm(Form):
    amount = AmountField(scope=Scope.DICE, label=_("Amount"))

    def clean_amount(self) -> Amount:
        amount: Amount = self.cleaned_data["amount"]
        if isinstance(amount, int) and not 1 <= amount <= MOST_AT_ONCE:
            raise forms.ValidationError(
                _("Enter a number from 1 to a million, or dice such as 2d6+10.")
            )
        return amount


class HurtForm(AmountForm):
    kind = forms.CharField(label=_("Kind of damage"), max_length=80, required=False)


class ConditionForm(Form):
    condition = KeyField()
    turns = WholeField(label=_("Turns"), min_value=1, max_value=MAX_SCORE, required=False)


class CureForm(Form):
    cured = KeyField()


class ResourceForm(Form):
    """Its button names the resource, as `down` or as `up`. With no amount, it moves by 1."""

    down = KeyField()
    up = KeyField()
    amount = WholeField(label=_("Amount"), min_value=1, max_value=MOST_AT_ONCE, required=False)

    def require(self) -> dict[str, Any]:
        given = super().require()
        by = given["amount"] or 1
        return {"resource": given["up"] or given["down"], "by": by if given["up"] else -by}


class WhoForm(Form):
    who = KeysField()


class HereForm(Form):
    here = forms.BooleanField(required=False)


class TieForm(Form):
    first_wins = forms.BooleanField(required=False)


class SidesForm(WhoForm):
    """Who makes a test, and who opposes them. A game's subclass adds what is tested."""

    how = OptionField(WAYS)
    beast = KeyField()
    npc_name = forms.CharField(label=_("Name"), max_length=60, required=False)
    count = WholeField(label=_("How many"), min_value=1, max_value=MOST_NPCS, required=False)
    against = KeysField()
    against_beast = KeyField()
    against_npc_name = forms.CharField(label=_("Name"), max_length=60, required=False)
    against_count = WholeField(
        label=_("How many"), min_value=1, max_value=MOST_NPCS, required=False
    )

    def sides(self, campaign: Campaign) -> tuple[Side, Side]:
        """Without whatever is mistyped, so `require` the form before acting on them."""
        self.is_valid()
        given = self.cleaned_data
        return (
            Side(given.get("who", ()), self._lineup(campaign, "")),
            Side(given.get("against", ()), self._lineup(campaign, "against_")),
        )

    def improvised(self, prefix: str) -> Any:
        """The NPC who is not in the bestiary, for the side whose fields have this prefix."""
        raise Refusal(Message("Choose an NPC from the bestiary."), prefix + "beast")

    def improvised_name(self, prefix: str) -> str:
        return self.cleaned_data.get(prefix + "npc_name") or render_message(Message("Stranger"))

    def _lineup(self, campaign: Campaign, prefix: str) -> Lineup:
        key, count = (self.cleaned_data.get(prefix + name) for name in ("beast", "count"))
        if not key:
            return ()
        if key == IMPROVISED:
            return [(self.improvised(prefix), count or 1)]
        if beast := campaign.beasts.filter(id=key).first():
            return [(beast.npc, count or 1)]
        raise Refusal(Message("That NPC is no longer in the bestiary."), prefix + "beast")


class TimeForm(Form):
    amount = WholeField(label=_("How long"), min_value=1, max_value=MOST_AT_ONCE)
    unit = OptionField(UNITS)


class ChoicesForm(Form):
    """What anybody chooses for any roll."""

    switch = KeysField()
    dice = FacesField()

    def chosen(self) -> dict[str, Any]:
        """The cleaned values, as keyword arguments for the game's `Choices`."""
        given = super().require()
        return {"switches": given["switch"], "dice": given["dice"]}


class EndingForm(ChoicesForm):
    condition = KeyField()

    def require(self) -> dict[str, Any]:
        return {"chosen": self.chosen(), "condition": self.cleaned_data["condition"]}


class UseForm(ChoicesForm):
    """Using an action. A game's subclass may ask for more."""

    action = KeyField()
    turn = KeyField()
    target = KeysField()
    modifier = ModifierField()

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data, auto_id="use-%s")
        self.campaign = campaign
        self.asks: list[str] = []  # the fields that a page shows, folded away

    def prepare(self, actor: Actor, offer: Offer) -> None:
        """Add the fields that this offer needs. Call it before the form is shown."""
        self.asks += ["modifier"] if offer.action.roll else []

    @property
    def may_pay_otherwise(self) -> bool:
        """Whether something chosen here could lift the offer's refusal."""
        return False

    def chosen_so_far(self) -> dict[str, Any]:
        """Without the targets and the dice, and without whatever is mistyped."""
        self.is_valid()
        given = self.cleaned_data
        return {"switches": given.get("switch", ()), "modifier": given.get("modifier", 0)}

    def chosen(self) -> dict[str, Any]:
        return super().chosen() | self.chosen_so_far() | {"targets": self.cleaned_data["target"]}
