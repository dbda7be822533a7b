from django.urls import path

from campaigns.core.paths import CAMPAIGN, CHARACTER
from characters import views
from characters.spells import services as spell_services
from characters.spells import views as spells

urlpatterns = [
    path(CHARACTER, views.sheet, name="sheet"),
    path(CAMPAIGN + "sheet/", views.my_sheet, name="my_sheet"),
    path(CHARACTER + "story/", views.story, name="story"),
    path(CHARACTER + "confirm/", views.confirm_pick, name="confirm_pick"),
    path(CHARACTER + "waive/", views.waive_problem, name="waive_problem"),
    path(CHARACTER + "spells/", spells.spells, name="spells"),
    path(
        CHARACTER + "spells/learn/",
        spells.press,
        {"service": spell_services.learn},
        name="learn_spell",
    ),
    path(
        CHARACTER + "spells/forget/",
        spells.press,
        {"service": spell_services.forget},
        name="forget_spell",
    ),
]
