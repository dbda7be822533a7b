"""Every row of the database as one value, to compare and to put back."""

from django.apps import apps
from django.db import connection, transaction

# What merely using the site changes: whole tables, and columns of any table.
BOOKKEEPING = (
    *("django_session", "receipts_receipt", "campaigns_usage"),
    *("hosting_tally", "hosting_cachedvalue"),
)
INCIDENTAL = ("bookmarks", "whispered_by", "unread_secret", "last_login", "recovery_digest")


def read_tables():
    tables = {}
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            table, key = model._meta.db_table, model._meta.pk.column
            cursor.execute(f'SELECT * FROM "{table}" ORDER BY "{key}"')
            columns = [each[0] for each in cursor.description]
            rows = [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]
            tables[table] = rows
    return tables


@transaction.atomic
def restore_tables(tables):
    now = read_tables()
    with connection.cursor() as cursor:
        for name, rows in tables.items():
            if rows == now[name]:
                continue
            cursor.execute(f'DELETE FROM "{name}"')
            for row in rows:
                columns, marks = '", "'.join(row), ", ".join(["%s"] * len(row))
                sql = f'INSERT INTO "{name}" ("{columns}") VALUES ({marks})'
                cursor.execute(sql, list(row.values()))


def changed_tables(before, after, *, counts_only=False):
    """The names of the tables whose contents differ."""

    def contents(rows):
        if counts_only:
            return len(rows)
        return [{key: row[key] for key in row if key not in INCIDENTAL} for row in rows]

    names = (name for name in before if name not in BOOKKEEPING)
    return [name for name in names if contents(before[name]) != contents(after[name])]
