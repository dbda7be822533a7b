from django.urls import path

from campaigns.paths import CAMPAIGN, CHARACTER
from characters.advancement import imperial as advancement
from characters.play.imperial import table, views

SHEET = CHARACTER + "imperial/"
TABLE = CAMPAIGN + "imperial/"
PLACE = TABLE + "order/<slug:place_id>/"

urlpatterns = [
    path(SHEET + "attempt/", views.attempt, name="imperial_attempt"),
    path(SHEET + "learn/", views.learn, name="imperial_learn"),
    path(SHEET + "refill/", views.refill, name="imperial_refill"),
    path(SHEET + "end-drain/", views.end_drain, name="imperial_end_drain"),
    path(SHEET + "count/", views.count, name="imperial_count"),
    path(SHEET + "belongings/", views.stock, name="imperial_stock"),
    path(SHEET + "raise/", advancement.spend_xp, name="imperial_raise"),
    path(SHEET + "take-back/", advancement.take_back_raise, name="imperial_take_back"),
    path(SHEET + "bring-in/", table.bring_in, name="imperial_bring_in"),
    path(TABLE + "check/", table.check, name="imperial_table_check"),
    path(TABLE + "refill/", table.refill_party, name="imperial_refill_party"),
    path(TABLE + "end-drains/", table.end_party_drains, name="imperial_end_party_drains"),
    path(TABLE + "start-fight/", table.start_fight, name="imperial_start_fight"),
    path(TABLE + "end-fight/", table.end_fight, name="imperial_end_fight"),
    path(TABLE + "npcs/", table.add_npcs, name="imperial_add_npcs"),
    path(PLACE + "move/", table.move, name="imperial_move"),
    path(PLACE + "reveal/", table.reveal, name="imperial_reveal"),
    path(PLACE + "take-out/", table.take_out, name="imperial_take_out"),
    path(PLACE + "count/", table.count_for_npc, name="imperial_count_for_npc"),
    path(PLACE + "end-turn/", table.end_turn, name="imperial_end_turn"),
]
