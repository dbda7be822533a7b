from django.urls import path

from campaigns.paths import CAMPAIGN
from characters.party.views import party as placeholder

urlpatterns = [
    path(CAMPAIGN + "ledger/", placeholder, name="ledger"),
    path(CAMPAIGN + "end-session/", placeholder, name="end_session"),
]
