from django.urls import path

from campaigns.access import player, referee
from campaigns.table.paths import TABLE
from campaigns.table.talk import services, views
from campaigns.table.talk.forms import EditForm
from campaigns.table.views.buttons import button

MESSAGE = TABLE + "talk/<slug:message_id>/"

urlpatterns = [
    path(TABLE + "log/", views.log, name="table_log"),
    path(TABLE + "say/", views.say, name="say"),
    path(TABLE + "draw/<str:key>/", views.draw, name="draw"),
    path(MESSAGE, views.message, name="message"),
    path(MESSAGE + "edit/", button(player, services.edit_message, EditForm), name="edit_message"),
    path(MESSAGE + "delete/", button(player, services.delete_message), name="delete_message"),
    path(MESSAGE + "show/", button(player, services.show_message), name="show_message"),
    path(MESSAGE + "stash/", button(referee, services.stash_draw), name="stash_draw"),
]
