from django.urls import path

from campaigns.core.paths import CAMPAIGN
from campaigns.table.tv import views

TV = "tv/<slug:tv_key>/"

urlpatterns = [
    path(CAMPAIGN + "tv/", views.tv_link, name="tv_link"),
    path(CAMPAIGN + "tv/revoke/", views.revoke_tv, name="revoke_tv"),
    path(CAMPAIGN + "live/" + TV, views.stream, name="tv_stream"),
    path("tv/", views.enter_code, name="tv_code"),
    path(TV, views.tv, name="tv"),
    path(TV + "portraits/<slug:portrait_id>.webp", views.portrait, name="tv_portrait"),
]
