from django.apps import AppConfig


class RebuildsConfig(AppConfig):
    name = "characters.rebuilds"
    label = "homebrew"  # stored in the database and the journal
