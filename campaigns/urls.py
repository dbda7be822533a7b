from django.urls import path

from campaigns import views
from campaigns.core.paths import CAMPAIGN
from campaigns.live import views as live

urlpatterns = [
    path(CAMPAIGN, views.party, name="party"),
    path(CAMPAIGN + "rules/", views.rules_reference, name="rules"),
    path(CAMPAIGN + "guide/", views.campaign_guide, name="campaign_guide"),
    path("guide/", views.guide, name="guide"),
    path(CAMPAIGN + "live/", live.stream, name="live"),
]
