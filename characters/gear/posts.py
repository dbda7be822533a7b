"""The buttons of the sheet, the shop, the gear page and the stash. Each returns to its page."""

from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.models import Member
from campaigns.responses import back, flash
from characters import access
from characters.gear import forms, items, money
from characters.gear.holders import STASH, holder_of, in_reach, party_of
from rules.messages import Message


def reaching(request: HttpRequest, campaign_id: str, holder_id: str) -> Member:
    member = campaign_access.member(request, campaign_id)
    in_reach(member, holder_id)
    return member


def granting(request: HttpRequest, campaign_id: str, holder_id: str) -> Member:
    member = campaign_access.referee(request, campaign_id)
    holder_of(member.campaign, holder_id)
    return member


def done(request: HttpRequest, member: Member, holder_id: str) -> HttpResponse:
    if holder_id == STASH:
        return back(request, reverse("stash", args=[member.campaign_id]))
    return back(request, reverse("gear", args=[member.campaign_id, holder_id]))


@require_POST
def buy(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.played(request, campaign_id, character_id)
    data = forms.BuyForm(request.POST).require()
    entry, quantity = data["entry"], data["quantity"]
    items.buy(member, character.id, entry, quantity, equip=data["equip"], price_seen=data["price"])
    name = character.sheet.library.name(entry)
    flash(request, Message("{what} went to {name}", what=name, name=character.title))
    return done(request, member, character.id)


@require_POST
def equip(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.played(request, campaign_id, character_id)
    item = request.POST.get("item", "")
    items.equip(member, character.id, item, as_well="as_well" in request.POST)
    return done(request, member, character.id)


@require_POST
def unequip(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    member, character = access.played(request, campaign_id, character_id)
    items.unequip(member, character.id, request.POST.get("item", ""))
    return done(request, member, character.id)


@require_POST
def carry(request: HttpRequest, campaign_id: str, character_id: str, carried: bool) -> HttpResponse:
    member, character = access.played(request, campaign_id, character_id)
    data = forms.ItemForm(request.POST).require()
    items.carry(member, character.id, data["item"], data["quantity"], carried=carried)
    return done(request, member, character.id)


@require_POST
def add_one_off(request: HttpRequest, campaign_id: str, holder_id: str) -> HttpResponse:
    member = reaching(request, campaign_id, holder_id)
    data = forms.OneOffForm(request.POST).require()
    weight = data["weight"] or Decimal(0)
    items.add_one_off(member, holder_id, data["name"], weight, data["quantity"])
    return done(request, member, holder_id)


@require_POST
def give_item(request: HttpRequest, campaign_id: str, holder_id: str) -> HttpResponse:
    member = reaching(request, campaign_id, holder_id)
    data = forms.GiveItemForm(request.POST).require()
    items.give_item(member, holder_id, data["to"], data["item"], data["quantity"])
    return done(request, member, holder_id)


@require_POST
def sell(request: HttpRequest, campaign_id: str, holder_id: str) -> HttpResponse:
    member = reaching(request, campaign_id, holder_id)
    data = forms.SellForm(request.POST).require()
    items.sell(member, holder_id, data["item"], data["quantity"], data["price"])
    return done(request, member, holder_id)


@require_POST
def drop(request: HttpRequest, campaign_id: str, holder_id: str) -> HttpResponse:
    member = reaching(request, campaign_id, holder_id)
    data = forms.ItemForm(request.POST).require()
    items.drop(member, holder_id, data["item"], data["quantity"])
    return done(request, member, holder_id)


@require_POST
def give_money(request: HttpRequest, campaign_id: str, holder_id: str) -> HttpResponse:
    member = reaching(request, campaign_id, holder_id)
    data = forms.GiveMoneyForm(request.POST).require()
    money.give_money(member, holder_id, data["to"], data["amount"])
    return done(request, member, holder_id)


@require_POST
def spend(request: HttpRequest, campaign_id: str, holder_id: str) -> HttpResponse:
    member = reaching(request, campaign_id, holder_id)
    data = forms.AmountForm(request.POST).require()
    money.spend(member, holder_id, data["amount"], data["reason"])
    return done(request, member, holder_id)


@require_POST
def split(request: HttpRequest, campaign_id: str, holder_id: str) -> HttpResponse:
    member = reaching(request, campaign_id, holder_id)
    data = forms.SplitForm(request.POST, party_of(member.campaign)).require()
    money.split(member, holder_id, data["amount"], data["among"])
    return done(request, member, holder_id)


@require_POST
def split_loot(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = granting(request, campaign_id, STASH)
    data = forms.SplitForm(request.POST, party_of(member.campaign)).require()
    money.split_loot(member, data["amount"], data["among"])
    return done(request, member, STASH)


@require_POST
def grant_money(request: HttpRequest, campaign_id: str, holder_id: str) -> HttpResponse:
    member = granting(request, campaign_id, holder_id)
    data = forms.AmountForm(request.POST).require()
    money.grant_money(member, holder_id, data["amount"], data["reason"])
    return done(request, member, holder_id)


@require_POST
def grant_item(request: HttpRequest, campaign_id: str, holder_id: str) -> HttpResponse:
    member = granting(request, campaign_id, holder_id)
    data = forms.EntryForm(request.POST).require()
    items.grant_item(member, holder_id, data["entry"], data["quantity"])
    return done(request, member, holder_id)
