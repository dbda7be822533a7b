from django.urls import path

from campaigns.core.paths import CAMPAIGN, CHARACTER
from characters import views

urlpatterns = [
    path(CHARACTER, views.sheet, name="sheet"),
    path(CAMPAIGN + "sheet/", views.my_sheet, name="my_sheet"),
    path(CHARACTER + "story/", views.story, name="story"),
    path(CHARACTER + "confirm/", views.confirm_pick, name="confirm_pick"),
    path(CHARACTER + "waive/", views.waive_problem, name="waive_problem"),
]
