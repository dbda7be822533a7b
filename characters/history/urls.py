from django.urls import path

from campaigns.paths import CAMPAIGN, CHARACTER
from characters.history import views

urlpatterns = [
    path(CAMPAIGN + "history/", views.history, name="history"),
    path(CAMPAIGN + "undo/", views.undo, name="undo"),
    path(CHARACTER + "history/", views.character_history, name="character_history"),
    path(CAMPAIGN + "history/read/", views.dismiss_news, name="dismiss_news"),
    path(CHARACTER + "sessions/<slug:session_id>/", views.past_sheet, name="past_sheet"),
]
