from django.urls import path

from campaigns.core.paths import CAMPAIGN, CHARACTER
from characters.builder import views

urlpatterns = [
    path(CAMPAIGN + "new-character/", views.new_character, name="new_character"),
    path(CHARACTER + "build/", views.builder, name="builder"),
    path(CHARACTER + "discard/", views.discard, name="discard"),
]
