from collections.abc import Callable
from functools import partial

from django.urls import URLPattern, path

from campaigns.core.forms import Form
from campaigns.core.paths import CAMPAIGN, CHARACTER
from characters.gear import forms, views
from characters.gear.services import items, money


def button(
    name: str, form: type[Form], service: Callable[..., object], referees_only: bool = False
) -> URLPattern:
    """The holder in its address is a character's id, or "stash"."""
    address = f"{CAMPAIGN}belongings/<slug:holder_id>/{name.replace('_', '-')}/"
    how = {"form": form, "service": service, "referees_only": referees_only}
    return path(address, views.trade, how, name=name)


urlpatterns = [
    path(CAMPAIGN + "stash/", views.stash, name="stash"),
    path(CAMPAIGN + "stash/loot/", views.split_loot, name="split_loot"),
    path(CHARACTER + "gear/", views.gear, name="gear"),
    path(CHARACTER + "shop/", views.shop, name="shop"),
    path(CHARACTER + "shop/buy/", views.buy, name="buy"),
    button("equip", forms.EquipForm, items.equip),
    button("unequip", forms.ItemForm, items.unequip),
    button("carry", forms.SomeForm, partial(items.carry, carried=True)),
    button("leave_behind", forms.SomeForm, partial(items.carry, carried=False)),
    button("add_one_off", forms.OneOffForm, items.add_one_off),
    button("add_another", forms.ItemForm, items.add_another),
    button("give_item", forms.GiveItemForm, items.give_item),
    button("sell", forms.SellForm, items.sell),
    button("drop", forms.SomeForm, items.drop),
    button("give_money", forms.GiveMoneyForm, money.give_money),
    button("spend_money", forms.ReasonForm, money.spend),
    button("split_money", forms.SplitForm, money.split),
    button("grant_item", forms.EntryForm, items.grant_item, referees_only=True),
    button("grant_money", forms.ReasonForm, money.grant_money, referees_only=True),
]
