from django.apps import AppConfig


class TableConfig(AppConfig):
    name = "campaigns.table"
    label = "play"  # stored in the database and the journal
