from django.urls import include, path

from fenaria import views

urlpatterns = [
    path("", include("characters.urls")),
    path("", include("characters.advancement.urls")),
    path("", include("characters.play.urls")),
    path("", include("characters.play.imperial.urls")),
    path("", include("characters.gear.urls")),
    path("", include("characters.homebrew.urls")),
    path("", include("characters.history.urls")),
    path("", include("characters.keeping.urls")),
    path("", include("characters.party.urls")),
    path("", include("fenaria.accounts.urls")),
    path("", include("fenaria.transfer.urls")),
    path("", include("fenaria.demo.urls")),
    path("", include("fenaria.discord.urls")),
    path("", include("fenaria.api.urls")),
    path("about/", views.about, name="about"),
    path("robots.txt", views.robots, name="robots"),
]

handler400 = "fenaria.errors.bad_request"
handler403 = "fenaria.errors.forbidden"
handler404 = "fenaria.errors.not_found"
handler500 = "fenaria.errors.server_error"
