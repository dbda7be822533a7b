from django.urls import path

from campaigns.core.paths import CAMPAIGN, CHARACTER
from campaigns.table.buttons import button
from fenaria.games.imperial import fights, magic, table, views
from fenaria.games.imperial import raises as advancement
from fenaria.games.imperial.access import player, referee
from fenaria.games.imperial.forms import MoveForm, NpcForm, TallyForm, TurnForm

SHEET = CHARACTER + "imperial/"
TABLE = CAMPAIGN + "imperial/"
PLACE = TABLE + "order/<slug:place_id>/"

BUTTONS = {
    SHEET: {"bring_in": button(referee, fights.bring_in)},
    TABLE: {
        "refill_party": button(referee, magic.refill),
        "end_party_drains": button(referee, magic.end_drains),
        "start_fight": button(referee, fights.start_fight),
        "end_fight": button(referee, fights.end_fight),
        "add_npcs": button(referee, fights.add_npcs, NpcForm),
    },
    PLACE: {
        "move": button(referee, fights.move, MoveForm),
        "reveal": button(referee, fights.reveal),
        "take_out": button(referee, fights.take_out),
        "count_for_npc": button(referee, fights.count_for_npc, TallyForm),
        "end_turn": button(player, fights.end_turn, TurnForm),
    },
}

urlpatterns = [
    path(SHEET + "attempt/", views.attempt, name="imperial_attempt"),
    path(SHEET + "learn/", views.learn, name="imperial_learn"),
    path(SHEET + "refill/", views.refill, name="imperial_refill"),
    path(SHEET + "end-drain/", views.end_drain, name="imperial_end_drain"),
    path(SHEET + "count/", views.count, name="imperial_count"),
    path(SHEET + "belongings/", views.stock, name="imperial_stock"),
    path(SHEET + "raise/", advancement.spend_xp, name="imperial_raise"),
    path(SHEET + "take-back/", advancement.take_back_raise, name="imperial_take_back"),
    path(TABLE + "check/", table.check, name="imperial_table_check"),
    *(
        path(f"{prefix}{name.replace('_', '-')}/", view, name=f"imperial_{name}")
        for prefix, buttons in BUTTONS.items()
        for name, view in buttons.items()
    ),
]
