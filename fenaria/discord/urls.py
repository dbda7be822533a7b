from django.urls import path

from campaigns.core.paths import CAMPAIGN
from fenaria.discord import views

urlpatterns = [
    path(CAMPAIGN + "discord/", views.discord, name="discord"),
    path(CAMPAIGN + "discord/talk/", views.discord_talk, name="discord_talk"),
    path(CAMPAIGN + "discord/disconnect/", views.disconnect_discord, name="disconnect_discord"),
]
