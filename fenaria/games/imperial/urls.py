from django.urls import path

from campaigns.core.paths import CAMPAIGN, CHARACTER
from campaigns.table.views.buttons import button, button_paths
from fenaria.games.imperial.access import player, referee
from fenaria.games.imperial.forms.buttons import (
    EndDrainForm,
    MoveForm,
    NpcForm,
    RefillForm,
    TallyForm,
    TurnForm,
)
from fenaria.games.imperial.forms.calls import AnswerForm
from fenaria.games.imperial.services import calls, fights, magic, tallies
from fenaria.games.imperial.views import checks, raises

SHEET = CHARACTER + "imperial/"
TABLE = CAMPAIGN + "imperial/"
ROLL = TABLE + "rolls/<slug:roll_id>/"

SHEET_BUTTONS = {
    "count": button(player, tallies.count, TallyForm),
    "refill": button(referee, magic.refill, RefillForm),
    "end_drain": button(referee, magic.end_drains, EndDrainForm),
}
TABLE_BUTTONS = {
    "refill_party": button(referee, magic.refill),
    "end_party_drains": button(referee, magic.end_drains),
    "add_npcs": button(referee, fights.add_npcs, NpcForm),
}
ROLL_BUTTONS = {
    "answer": button(player, calls.answer_call, AnswerForm, rolls=True),
    "reveal": button(referee, calls.reveal_roll),
}
PLACE_BUTTONS = {
    "move": button(referee, fights.move, MoveForm),
    "count_for_npc": button(referee, fights.count_for_npc, TallyForm),
    "end_turn": button(player, fights.end_turn, TurnForm),
}

urlpatterns = [
    path(SHEET + "attempt/", checks.attempt, name="imperial_attempt"),
    path(SHEET + "raise/", raises.spend_xp, name="imperial_raise"),
    path(SHEET + "take-back/", raises.take_back_raise, name="imperial_take_back"),
    path(TABLE + "check/", checks.table_check, name="imperial_table_check"),
    path(TABLE + "call/", checks.call_check, name="imperial_call"),
    *button_paths(ROLL, ROLL_BUTTONS, "imperial_"),
    *button_paths(SHEET, SHEET_BUTTONS, "imperial_"),
    *button_paths(TABLE, TABLE_BUTTONS, "imperial_"),
    *button_paths(TABLE + "order/<actor:place_id>/", PLACE_BUTTONS, "imperial_"),
]
