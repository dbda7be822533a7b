from contextlib import contextmanager

from django.db import connection


@contextmanager
def sql_sent():
    """Each query's SQL. Django's own log has no text for one that PostgreSQL has prepared."""
    sent = []

    def record(execute, sql, *more):
        sent.append(sql)
        return execute(sql, *more)

    with connection.execute_wrapper(record):
        yield sent
