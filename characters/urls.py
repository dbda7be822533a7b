from django.urls import path

from campaigns.live import views as live
from campaigns.paths import CAMPAIGN, CHARACTER
from characters import views
from characters.builder import views as builder
from characters.party import views as party

urlpatterns = [
    path(CAMPAIGN, party.party, name="party"),
    path(CHARACTER, views.sheet, name="sheet"),
    path(CHARACTER + "build/", builder.builder, name="builder"),
    path(CAMPAIGN + "live/", live.stream, name="live"),
    path(CAMPAIGN + "rules/", party.rules_reference, name="rules"),
    path(CAMPAIGN + "sheet/", views.my_sheet, name="my_sheet"),
    path(CAMPAIGN + "new-character/", builder.new_character, name="new_character"),
    path(CHARACTER + "discard/", builder.discard, name="discard"),
    path(CHARACTER + "story/", views.story, name="story"),
    path(CHARACTER + "confirm/", views.confirm_pick, name="confirm_pick"),
    path(CHARACTER + "waive/", views.waive_problem, name="waive_problem"),
]
