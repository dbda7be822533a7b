from django.urls import path

from campaigns.paths import CAMPAIGN
from characters.party.views import party as placeholder

urlpatterns = [
    path(CAMPAIGN + "people/", placeholder, name="people"),
]
