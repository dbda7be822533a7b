from django.urls import path

from campaigns.paths import CAMPAIGN
from characters.party.views import party as placeholder

urlpatterns = [
    path(CAMPAIGN + "history/", placeholder, name="history"),
    path(CAMPAIGN + "undo/", placeholder, name="undo"),
]
