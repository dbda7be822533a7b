from django.urls import path

from campaigns.paths import CAMPAIGN, CHARACTER
from characters.gear import posts, views

HOLDER = CAMPAIGN + "belongings/<slug:holder_id>/"  # a character's id, or "stash"

urlpatterns = [
    path(CAMPAIGN + "stash/", views.stash, name="stash"),
    path(CAMPAIGN + "stash/loot/", posts.split_loot, name="split_loot"),
    path(CHARACTER + "shop/", views.shop, name="shop"),
    path(CHARACTER + "shop/buy/", posts.buy, name="buy"),
    path(CHARACTER + "gear/", views.gear, name="gear"),
    path(CHARACTER + "gear/equip/", posts.equip, name="equip"),
    path(CHARACTER + "gear/unequip/", posts.unequip, name="unequip"),
    path(CHARACTER + "gear/carry/", posts.carry, {"carried": True}, name="carry"),
    path(CHARACTER + "gear/leave/", posts.carry, {"carried": False}, name="leave_behind"),
    path(HOLDER + "add/", posts.add_one_off, name="add_one_off"),
    path(HOLDER + "give/", posts.give_item, name="give_item"),
    path(HOLDER + "sell/", posts.sell, name="sell"),
    path(HOLDER + "drop/", posts.drop, name="drop"),
    path(HOLDER + "pay/", posts.give_money, name="give_money"),
    path(HOLDER + "spend/", posts.spend, name="spend_money"),
    path(HOLDER + "split/", posts.split, name="split_money"),
    path(HOLDER + "grant/", posts.grant_item, name="grant_item"),
    path(HOLDER + "grant-money/", posts.grant_money, name="grant_money"),
]
