from django.apps import AppConfig


class GameSessionsConfig(AppConfig):
    name = "campaigns.sessions"
    label = "game_sessions"  # Django's own sessions have the plain name
