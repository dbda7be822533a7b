from typing import Any

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


class HostingConfig(AppConfig):
    name = "fenaria.hosting"

    def ready(self) -> None:
        connection_created.connect(limit_idle_transactions)


def limit_idle_transactions(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Or a machine that vanished in mid-write would hold its campaign's lock for hours.

    It is a statement, because PgBouncer refuses the `options` start-up parameter.
    """
    if connection.vendor == "postgresql":
        connection.connection.execute("SET idle_in_transaction_session_timeout = '120s'")
