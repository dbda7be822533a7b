"""The small forms of the shop and the gear page. Each is bound only when it is posted."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, NumberField, WholeField
from rules.belongings import MOST_MONEY, MOST_OF_A_KIND
from rules.trading import CENT


def key_field(label: Any = "") -> forms.CharField:
    return forms.CharField(label=label, max_length=60)


def money_field(label: Any, **options: Any) -> NumberField:
    options.setdefault("min_value", CENT)
    return NumberField(label=label, max_value=MOST_MONEY, decimal_places=2, **options)


class QuantityForm(Form):
    quantity = WholeField(label=_("How many"), min_value=1, max_value=MOST_OF_A_KIND)


class EntryForm(QuantityForm):
    entry = key_field(_("Which"))


class BuyForm(EntryForm):
    price_seen = money_field(_("Price"), min_value=Decimal(0), required=False)
    equip = forms.BooleanField(required=False)


class OneOffForm(QuantityForm):
    name = forms.CharField(label=_("Name"), max_length=80)
    weight = NumberField(
        label=_("Weight in kg"), min_value=0, max_value=1_000_000, decimal_places=3, required=False
    )

    def clean_weight(self) -> Decimal:
        return self.cleaned_data["weight"] or Decimal(0)


class ItemForm(Form):
    item_id = key_field()


class EquipForm(ItemForm):
    as_well = forms.BooleanField(required=False)


class SomeForm(QuantityForm):
    """Some or all of a stack."""

    item_id = key_field()


class GiveItemForm(SomeForm):
    to = key_field(_("To"))


class SellForm(SomeForm):
    price = money_field(_("Price of each"), required=False)
    price_seen = money_field(_("Price"), required=False)


class AmountForm(Form):
    amount = money_field(_("Amount"))


class ReasonForm(AmountForm):
    reason = forms.CharField(label=_("What for"), max_length=200, required=False)


class GiveMoneyForm(AmountForm):
    to = key_field(_("To"))


class CharacterIds(forms.MultipleChoiceField):
    """The service checks, under the campaign's lock, that each is in the party."""

    def valid_value(self, value: str) -> bool:
        return value.isalnum()


class SplitForm(AmountForm):
    among = CharacterIds(required=False)
