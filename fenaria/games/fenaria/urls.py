from django.urls import path

from campaigns.core.paths import CHARACTER
from campaigns.table.paths import ENCOUNTER, FIGHT, TABLE, WHO
from campaigns.table.views.buttons import button, button_paths
from fenaria.games.fenaria.access import player, referee
from fenaria.games.fenaria.bestiary import views as bestiary
from fenaria.games.fenaria.fights.forms import OtherActionForm, RestraintForm, TurnForm
from fenaria.games.fenaria.fights.services import roster, turns
from fenaria.games.fenaria.fights.views import attack
from fenaria.games.fenaria.harm import services as harm
from fenaria.games.fenaria.harm.forms import (
    OverloadForm,
    StandingForm,
    VitalityForm,
    VitalityRulingForm,
)
from fenaria.games.fenaria.levels import views as levels_views
from fenaria.games.fenaria.rolls import services as rolls
from fenaria.games.fenaria.rolls.forms import AnswerForm, EdgeForm, RulingForm
from fenaria.games.fenaria.rolls.views import call_test, roll, roll_for

ROLL_BUTTONS = {
    "answer_call": button(player, rolls.answer_call, AnswerForm, rolls=True),
    "apply_edge": button(player, rolls.apply_edge, EdgeForm),
    "decide_tie": button(referee, rolls.decide_tie, RulingForm),
    "reveal_roll": button(referee, rolls.reveal_roll),
}
WHO_BUTTONS = {
    "suffer_overload": button(player, harm.suffer_overload, OverloadForm),
    "roll_vitality": button(player, harm.roll_vitality, VitalityForm, rolls=True),
    "decide_vitality": button(referee, harm.decide_vitality, VitalityRulingForm),
    "set_standing": button(referee, harm.set_standing, StandingForm),
    "restrain": button(referee, roster.restrain, RestraintForm),
    "move_up": button(referee, roster.move_up),
    "cut_in": button(referee, roster.cut_in, TurnForm),
}
FIGHT_BUTTONS = {
    "ready_counterattack": button(player, turns.ready_counterattack, TurnForm),
    "take_other_action": button(player, turns.take_other_action, OtherActionForm),
    "end_turn": button(player, turns.end_turn, TurnForm),
}

urlpatterns = [
    path(CHARACTER + "level-up/", levels_views.level_up, name="level_up"),
    path(CHARACTER + "level-up/undo/", levels_views.undo_level_up, name="undo_level_up"),
    *button_paths(TABLE + "rolls/<slug:roll_id>/", ROLL_BUTTONS),
    *button_paths(WHO, WHO_BUTTONS),
    *button_paths(FIGHT, FIGHT_BUTTONS),
    path(CHARACTER + "roll/", roll, name="roll"),
    path(WHO + "test/", roll_for, name="roll_for"),
    path(TABLE + "call/", call_test, name="call_test"),
    path(FIGHT + "attack/", attack, name="attack"),
    path(ENCOUNTER + "forecast/", bestiary.forecast, name="forecast"),
    path(ENCOUNTER + "forecast/coming/", bestiary.coming_forecast, name="coming_forecast"),
]
