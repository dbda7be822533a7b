from django.apps import AppConfig


class ProfileConfig(AppConfig):
    name = "characters.profile"
    label = "keeping"  # stored in the database and the journal
