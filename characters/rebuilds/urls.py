from django.urls import path

from campaigns.core.paths import CHARACTER
from characters.rebuilds import views

urlpatterns = [
    path(CHARACTER + "rebuild/", views.ask_rebuild, name="ask_rebuild"),
    path(CHARACTER + "rebuild/grant/", views.grant_rebuild, name="grant_rebuild"),
    path(CHARACTER + "rebuild/return/", views.return_rebuild, name="return_rebuild"),
    path(CHARACTER + "rebuild/withdraw/", views.withdraw_rebuild, name="withdraw_rebuild"),
]
