from django.urls import path

from campaigns.paths import CAMPAIGN, CHARACTER
from characters.play import views
from characters.play.bestiary import views as bestiary
from characters.play.fights import roster
from characters.play.fights import views as fights
from characters.play.harm import views as harm
from characters.play.rolls import views as rolls

TABLE = CAMPAIGN + "table/"
ROLL = TABLE + "rolls/<slug:roll_id>/"
WHO = TABLE + "who/<slug:who>/"
FIGHT = TABLE + "fight/"
BESTIARY = CAMPAIGN + "bestiary/"
BEAST = BESTIARY + "npcs/<slug:beast_id>/"
ENCOUNTER = BESTIARY + "encounters/<slug:encounter_id>/"

urlpatterns = [
    path(TABLE, views.table, name="table"),
    path(CHARACTER + "roll/", rolls.roll, name="roll"),
    path(TABLE + "call/", rolls.call_test, name="call_test"),
    path(ROLL + "answer/", rolls.answer_call, name="answer_call"),
    path(ROLL + "withdraw/", rolls.withdraw_call, name="withdraw_call"),
    path(ROLL + "apply/", rolls.apply_edge, name="apply_edge"),
    path(ROLL + "decide/", rolls.decide_tie, name="decide_tie"),
    path(ROLL + "reveal/", rolls.reveal_roll, name="reveal_roll"),
    path(TABLE + "rest/", harm.rest_party, name="rest_party"),
    path(WHO + "hurt/", harm.hurt, name="hurt"),
    path(WHO + "heal/", harm.heal, name="heal"),
    path(WHO + "rest/", harm.rest, name="rest"),
    path(WHO + "overload/", harm.suffer_overload, name="suffer_overload"),
    path(WHO + "vitality/", harm.roll_vitality, name="roll_vitality"),
    path(WHO + "decide/", harm.decide_vitality, name="decide_vitality"),
    path(WHO + "standing/", harm.set_standing, name="set_standing"),
    path(WHO + "afflict/", harm.afflict, name="afflict"),
    path(WHO + "cure/", harm.cure, name="cure"),
    path(WHO + "show/", fights.show_npc, name="show_npc"),
    path(WHO + "restrain/", fights.restrain, name="restrain"),
    path(WHO + "join/", fights.arrange, {"service": roster.join_fight}, "join_fight"),
    path(WHO + "leave/", fights.arrange, {"service": roster.leave_fight}, "leave_fight"),
    path(WHO + "move-up/", fights.arrange, {"service": roster.move_up}, "move_up"),
    path(WHO + "cut-in/", fights.arrange, {"service": roster.cut_in}, "cut_in"),
    path(FIGHT + "start/", fights.start_fight, name="start_fight"),
    path(FIGHT + "end/", fights.end_fight, name="end_fight"),
    path(FIGHT + "npcs/", fights.add_npcs, name="add_npcs"),
    path(FIGHT + "npcs/<slug:npc_id>/", bestiary.change_npc, name="change_npc"),
    path(FIGHT + "attack/", fights.attack, name="attack"),
    path(FIGHT + "ready/", fights.ready_counterattack, name="ready_counterattack"),
    path(FIGHT + "other/", fights.take_other_action, name="take_other_action"),
    path(FIGHT + "pass/", fights.end_turn, name="end_turn"),
    path(BESTIARY, bestiary.bestiary, name="bestiary"),
    path(BESTIARY + "new-npc/", bestiary.edit_beast, name="new_beast"),
    path(BEAST, bestiary.edit_beast, name="edit_beast"),
    path(BEAST + "delete/", bestiary.delete_beast, name="delete_beast"),
    path(BESTIARY + "new-encounter/", bestiary.edit_encounter, name="new_encounter"),
    path(ENCOUNTER, bestiary.edit_encounter, name="edit_encounter"),
    path(ENCOUNTER + "delete/", bestiary.delete_encounter, name="delete_encounter"),
    path(ENCOUNTER + "run/", bestiary.run_encounter, name="run_encounter"),
    path(ENCOUNTER + "forecast/", bestiary.forecast, name="forecast"),
]
