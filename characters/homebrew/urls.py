from django.urls import path

from campaigns.paths import CAMPAIGN
from characters.party.views import party as placeholder

urlpatterns = [
    path(CAMPAIGN + "library/", placeholder, name="library"),
    path(CAMPAIGN + "house-rules/", placeholder, name="house_rules"),
]
