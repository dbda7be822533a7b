from django.urls import path

from campaigns.core.paths import CHARACTER
from characters.access import get_character_as_referee, get_editable_character
from characters.companions import forms, services, views

COMPANIONS = CHARACTER + "companions/"
BUTTONS = {
    "give_companion": (get_character_as_referee, forms.GiveForm, services.give_companion),
    "rename_companion": (get_editable_character, forms.RenameForm, services.rename_companion),
    "lose_companion": (get_editable_character, forms.OwnedForm, services.lose_companion),
    "ride": (get_editable_character, forms.RideForm, services.ride),
}

urlpatterns = [
    path(COMPANIONS, views.companions, name="companions"),
    *(
        path(
            f"{COMPANIONS}{name.removesuffix('_companion')}/",
            views.change,
            {"load": load, "form": form, "service": service},
            name=name,
        )
        for name, (load, form, service) in BUTTONS.items()
    ),
]
