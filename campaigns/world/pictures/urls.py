from django.urls import path

from campaigns.core.paths import CAMPAIGN
from campaigns.world.pictures import views

PICTURE = CAMPAIGN + "pictures/<slug:picture_id>/"

urlpatterns = [
    path(PICTURE + "<slug:picture_size>.webp", views.picture_file, name="picture_file"),
]
