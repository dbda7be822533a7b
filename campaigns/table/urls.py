from django.urls import path

from campaigns.access import referee
from campaigns.table.forms import EndFightForm, SendForm
from campaigns.table.paths import BEAST, BESTIARY, ENCOUNTER, FIGHT, TABLE, WHO
from campaigns.table.services import fights
from campaigns.table.services.bestiary import send_beast
from campaigns.table.views import bestiary, table
from campaigns.table.views.buttons import button, button_paths

FIGHT_BUTTONS = {
    "start_fight": button(referee, fights.start_fight),
    "end_fight": button(referee, fights.end_fight, EndFightForm),
    "add_npcs": button(referee, send_beast, SendForm),
}
WHO_BUTTONS = {
    "join_fight": button(referee, fights.join_fight),
    "leave_fight": button(referee, fights.leave_fight),
    "show_npc": button(referee, fights.show_npc),
}

urlpatterns = [
    path(TABLE, table.table, name="table"),
    *button_paths(FIGHT, FIGHT_BUTTONS),
    *button_paths(WHO, WHO_BUTTONS),
    path(BESTIARY, bestiary.bestiary, name="bestiary"),
    path(BESTIARY + "new-npc/", bestiary.edit_beast, name="new_beast"),
    path(BEAST, bestiary.edit_beast, name="edit_beast"),
    path(BEAST + "delete/", bestiary.delete_beast, name="delete_beast"),
    path(BESTIARY + "new-encounter/", bestiary.edit_encounter, name="new_encounter"),
    path(ENCOUNTER, bestiary.edit_encounter, name="edit_encounter"),
    path(ENCOUNTER + "delete/", bestiary.delete_encounter, name="delete_encounter"),
    path(ENCOUNTER + "run/", bestiary.run_encounter, name="run_encounter"),
]
