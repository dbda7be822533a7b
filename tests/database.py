"""Every row of the database as one value, to compare and to put back."""

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

# What merely using the site changes: whole tables, and columns of any table.
BOOKKEEPING = (
    *("django_session", "receipts_receipt", "campaigns_usage"),
    *("hosting_tally", "hosting_cachedvalue"),
)
INCIDENTAL = ("bookmarks", "whispered_by", "unread_secret", "last_login", "recovery_digest")


def models():
    return apps.get_models(include_auto_created=True)


def read_tables():
    tables = {}
    with connection.cursor() as cursor:
        for model in models():
            table, key = model._meta.db_table, model._meta.pk.column
            cursor.execute(f'SELECT * FROM "{table}" ORDER BY "{key}"')
            columns = [each[0] for each in cursor.description]
            rows = [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]
            tables[table] = rows
    return tables


@transaction.atomic
def restore_tables(tables, now):
    """Rewrite the rows that differ from `now`, which is what `read_tables` would give."""
    changed = [each for each in models() if tables[each._meta.db_table] != now[each._meta.db_table]]
    with connection.cursor() as cursor:
        for model in changed:
            name, key = model._meta.db_table, model._meta.pk.column
            wanted, held = ({row[key]: row for row in each[name]} for each in (tables, now))
            gone = [[id] for id, row in held.items() if row != wanted.get(id)]
            cursor.executemany(f'DELETE FROM "{name}" WHERE "{key}" = %s', gone)
            if new := [row for id, row in wanted.items() if row != held.get(id)]:
                columns, marks = '", "'.join(new[0]), ", ".join(["%s"] * len(new[0]))
                sql = f'INSERT INTO "{name}" ("{columns}") VALUES ({marks})'
                cursor.executemany(sql, [list(row.values()) for row in new])
        for sql in connection.ops.sequence_reset_sql(no_style(), changed):
            cursor.execute(sql)


def changed_tables(before, after, *, counts_only=False):
    """The names of the tables whose contents differ."""

    def contents(rows):
        if counts_only:
            return len(rows)
        return [{key: row[key] for key in row if key not in INCIDENTAL} for row in rows]

    names = (name for name in before if name not in BOOKKEEPING and before[name] != after[name])
    return [name for name in names if contents(before[name]) != contents(after[name])]
