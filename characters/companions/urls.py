from functools import partial

from django.urls import path

from campaigns.core.paths import CHARACTER
from characters import buttons
from characters.companions import forms, services, views

COMPANIONS = CHARACTER + "companions/"
button = partial(buttons.button, "companions")

urlpatterns = [
    path(COMPANIONS, views.companions, name="companions"),
    path(
        COMPANIONS + "give/",
        button(services.give_companion, forms.GiveForm, referees_only=True),
        name="give_companion",
    ),
    path(
        COMPANIONS + "rename/",
        button(services.rename_companion, forms.RenameForm),
        name="rename_companion",
    ),
    path(
        COMPANIONS + "lose/",
        button(services.lose_companion, forms.OwnedForm),
        name="lose_companion",
    ),
    path(COMPANIONS + "ride/", button(services.ride, forms.RideForm), name="ride"),
]
