from django.urls import path

from campaigns.core.paths import CAMPAIGN, CHARACTER
from campaigns.journal import views

urlpatterns = [
    path(CAMPAIGN + "history/", views.history, name="history"),
    path(CAMPAIGN + "undo/", views.undo, name="undo"),
    path(CAMPAIGN + "redo/", views.redo, name="redo"),
    path(CHARACTER + "history/", views.character_history, name="character_history"),
    path(CAMPAIGN + "history/read/", views.dismiss_news, name="dismiss_news"),
]
