from django.urls import include, path

from campaigns.games import GAMES
from fenaria import views

# Each is tried in turn, so those of play come first.
urlpatterns = [
    path("", include("campaigns.urls")),
    path("", include("characters.urls")),
    path("", include("characters.builder.urls")),
    path("", include("campaigns.table.urls")),
    *(path("", include(game.urls)) for game in GAMES.values()),
    path("", include("campaigns.table.talk.urls")),
    path("", include("characters.gear.urls")),
    path("", include("campaigns.sessions.urls")),
    path("", include("campaigns.journal.urls")),
    path("", include("campaigns.library.urls")),
    path("", include("campaigns.people.urls")),
    path("", include("campaigns.sessions.planning.urls")),
    path("", include("campaigns.table.tv.urls")),
    path("", include("campaigns.world.urls")),
    path("", include("campaigns.world.pictures.urls")),
    path("", include("characters.companions.urls")),
    path("", include("characters.profile.urls")),
    path("", include("characters.rebuilds.urls")),
    path("", include("fenaria.accounts.urls")),
    path("", include("fenaria.transfer.urls")),
    path("", include("fenaria.calendars.urls")),
    path("", include("fenaria.demo.urls")),
    path("", include("fenaria.discord.urls")),
    path("", include("fenaria.inbox.urls")),
    path("", include("fenaria.offline.urls")),
    path("", include("fenaria.search.urls")),
    path("", include("fenaria.api.urls")),
    path("about/", views.about, name="about"),
    path("robots.txt", views.robots, name="robots"),
]

handler400 = "fenaria.errors.bad_request"
handler403 = "fenaria.errors.forbidden"
handler404 = "fenaria.errors.not_found"
handler500 = "fenaria.errors.server_error"
