from django.urls import path

from campaigns.core.paths import CAMPAIGN, CHARACTER
from campaigns.table.buttons import button
from fenaria.games.fenaria.access import player, referee
from fenaria.games.fenaria.bestiary import views as bestiary
from fenaria.games.fenaria.bestiary.services import send_beast
from fenaria.games.fenaria.fights import roster, turns
from fenaria.games.fenaria.fights.forms import (
    OtherActionForm,
    RestraintForm,
    SeenForm,
    SendForm,
    TurnForm,
)
from fenaria.games.fenaria.fights.views import attack
from fenaria.games.fenaria.harm import services as harm
from fenaria.games.fenaria.harm.forms import (
    AmountForm,
    ConditionForm,
    CureForm,
    OverloadForm,
    StandingForm,
    VitalityForm,
)
from fenaria.games.fenaria.harm.views import rest_party
from fenaria.games.fenaria.levels import views as levels_views
from fenaria.games.fenaria.rolls import services as rolls
from fenaria.games.fenaria.rolls.forms import AnswerForm, EdgeForm, RulingForm
from fenaria.games.fenaria.rolls.views import call_test, roll

TABLE = CAMPAIGN + "table/"
ROLL = TABLE + "rolls/<slug:roll_id>/"
WHO = TABLE + "who/<slug:who>/"
FIGHT = TABLE + "fight/"
BESTIARY = CAMPAIGN + "bestiary/"
BEAST = BESTIARY + "npcs/<slug:beast_id>/"
ENCOUNTER = BESTIARY + "encounters/<slug:encounter_id>/"

ROLL_BUTTONS = {
    "answer_call": button(player, rolls.answer_call, AnswerForm),
    "apply_edge": button(player, rolls.apply_edge, EdgeForm),
    "withdraw_call": button(referee, rolls.withdraw_call),
    "decide_tie": button(referee, rolls.decide_tie, RulingForm),
    "reveal_roll": button(referee, rolls.reveal_roll),
}
WHO_BUTTONS = {
    "hurt": button(player, harm.hurt, AmountForm),
    "heal": button(player, harm.heal, AmountForm),
    "rest": button(player, harm.rest_alone),
    "suffer_overload": button(player, harm.suffer_overload, OverloadForm),
    "roll_vitality": button(player, harm.roll_vitality, VitalityForm),
    "afflict": button(player, harm.set_condition, ConditionForm),
    "cure": button(player, harm.cure, CureForm),
    "decide_vitality": button(referee, harm.decide_vitality, RulingForm),
    "set_standing": button(referee, harm.set_standing, StandingForm),
    "show_npc": button(referee, roster.show_npc, SeenForm),
    "restrain": button(referee, roster.restrain, RestraintForm),
    "join_fight": button(referee, roster.join_fight),
    "leave_fight": button(referee, roster.leave_fight),
    "move_up": button(referee, roster.move_up),
    "cut_in": button(referee, roster.cut_in),
}
FIGHT_BUTTONS = {
    "ready_counterattack": button(player, turns.ready_counterattack, TurnForm),
    "take_other_action": button(player, turns.take_other_action, OtherActionForm),
    "end_turn": button(player, turns.end_turn, TurnForm),
    "start_fight": button(referee, roster.start_fight),
    "end_fight": button(referee, roster.end_fight),
    "add_npcs": button(referee, send_beast, SendForm),
}

urlpatterns = [
    path(CHARACTER + "level-up/", levels_views.level_up, name="level_up"),
    path(CHARACTER + "level-up/undo/", levels_views.undo_level_up, name="undo_level_up"),
    *(
        path(f"{prefix}{name.replace('_', '-')}/", view, name=name)
        for prefix, buttons in ((ROLL, ROLL_BUTTONS), (WHO, WHO_BUTTONS), (FIGHT, FIGHT_BUTTONS))
        for name, view in buttons.items()
    ),
    path(CHARACTER + "roll/", roll, name="roll"),
    path(TABLE + "call/", call_test, name="call_test"),
    path(TABLE + "rest/", rest_party, name="rest_party"),
    path(FIGHT + "attack/", attack, name="attack"),
    path(FIGHT + "npcs/<slug:npc_id>/", bestiary.change_npc, name="change_npc"),
    path(BESTIARY, bestiary.bestiary, name="bestiary"),
    path(BESTIARY + "new-npc/", bestiary.edit_beast, name="new_beast"),
    path(BEAST, bestiary.edit_beast, name="edit_beast"),
    path(BEAST + "delete/", bestiary.delete_beast, name="delete_beast"),
    path(BESTIARY + "new-encounter/", bestiary.edit_encounter, name="new_encounter"),
    path(ENCOUNTER, bestiary.edit_encounter, name="edit_encounter"),
    path(ENCOUNTER + "delete/", bestiary.delete_encounter, name="delete_encounter"),
    path(ENCOUNTER + "run/", bestiary.run_encounter, name="run_encounter"),
    path(ENCOUNTER + "forecast/", bestiary.forecast, name="forecast"),
    path(ENCOUNTER + "forecast/coming/", bestiary.forecast, {"played": False}, "coming_forecast"),
]
