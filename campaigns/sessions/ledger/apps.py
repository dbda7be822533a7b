from django.apps import AppConfig


class LedgerConfig(AppConfig):
    name = "campaigns.sessions.ledger"
    label = "advancement"  # stored in the database and the journal
