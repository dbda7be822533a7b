from django.apps import AppConfig


class FenariaRpgConfig(AppConfig):
    name = "fenaria.games.fenaria"
    label = "fenaria_rpg"  # the site has the plain name
