from django.urls import path

from campaigns.access import player, referee
from campaigns.table.forms import (
    AmountForm,
    ConditionForm,
    CureForm,
    EndFightForm,
    EndingForm,
    HereForm,
    HurtForm,
    ResourceForm,
    SendForm,
    TieForm,
    TimeForm,
)
from campaigns.table.paths import BEAST, BESTIARY, ENCOUNTER, FIGHT, TABLE, WHO
from campaigns.table.services import attendance, fights, groups, moves, npcs
from campaigns.table.services.bestiary import send_beast
from campaigns.table.views import actions, bestiary, table
from campaigns.table.views.buttons import button, button_paths

FIGHT_BUTTONS = {
    "start_fight": button(referee, fights.start_fight),
    "end_fight": button(referee, fights.end_fight, EndFightForm),
    "add_npcs": button(referee, send_beast, SendForm),
}
WHO_BUTTONS = {
    "join_fight": button(referee, fights.join_fight),
    "leave_fight": button(referee, fights.leave_fight),
    "set_here": button(referee, attendance.set_here, HereForm),
    "show_npc": button(referee, fights.show_npc),
    "hide_npc": button(referee, npcs.hide_npc),
    "reveal_numbers": button(referee, npcs.reveal_numbers),
    "hide_numbers": button(referee, npcs.hide_numbers),
    "hurt": button(player, moves.hurt, HurtForm),
    "heal": button(player, moves.heal, AmountForm),
    "rest": button(player, moves.rest_alone),
    "afflict": button(player, moves.set_condition, ConditionForm),
    "cure": button(player, moves.cure, CureForm),
    "adjust_resource": button(player, moves.adjust_resource, ResourceForm),
    "roll_ending": button(player, moves.roll_ending, EndingForm, rolls=True),
}

urlpatterns = [
    path(TABLE, table.table, name="table"),
    path(TABLE + "alerts/", table.alerts, name="alerts"),
    path(TABLE + "rest/", table.rest_party, name="rest_party"),
    path(TABLE + "pass-time/", button(referee, moves.pass_time, TimeForm), name="pass_time"),
    path(
        TABLE + "rolls/<slug:roll_id>/withdraw-call/",
        button(referee, groups.withdraw_call),
        name="withdraw_call",
    ),
    path(
        TABLE + "groups/<slug:group_id>/reveal/",
        button(referee, groups.reveal_group),
        name="reveal_group",
    ),
    path(
        TABLE + "groups/<slug:group_id>/break-tie/",
        button(referee, groups.break_tie, TieForm),
        name="break_tie",
    ),
    path(WHO + "use/", actions.use_action, name="use_action"),
    *button_paths(FIGHT, FIGHT_BUTTONS),
    *button_paths(WHO, WHO_BUTTONS),
    path(FIGHT + "npcs/<slug:npc_id>/", bestiary.change_npc, name="change_npc"),
    path(BESTIARY, bestiary.bestiary, name="bestiary"),
    path(BESTIARY + "new-npc/", bestiary.edit_beast, name="new_beast"),
    path(BEAST, bestiary.edit_beast, name="edit_beast"),
    path(BEAST + "delete/", bestiary.delete_beast, name="delete_beast"),
    path(BESTIARY + "new-encounter/", bestiary.edit_encounter, name="new_encounter"),
    path(ENCOUNTER, bestiary.edit_encounter, name="edit_encounter"),
    path(ENCOUNTER + "delete/", bestiary.delete_encounter, name="delete_encounter"),
    path(ENCOUNTER + "run/", bestiary.run_encounter, name="run_encounter"),
]
