from django.urls import path

from campaigns.paths import CAMPAIGN, CHARACTER
from characters.history import views

urlpatterns = [
    path(CAMPAIGN + "history/", views.history, name="history"),
    path(CAMPAIGN + "undo/", views.undo, name="undo"),
    path(CHARACTER + "history/", views.character_history, name="character_history"),
]
