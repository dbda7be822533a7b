"""Putting rows back as they were before some changes, with a few queries for each model."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, IntegrityError, connection, models, transaction

from campaigns.journal.actions import Act
from campaigns.journal.batches import in_chunks
from campaigns.journal.changes import Change, as_json, change_of, reverted
from campaigns.journal.diffs import Diverged, Path
from campaigns.journal.inserting import NewRows
from campaigns.models import Campaign
from campaigns.rows import Columns, Row

Key: TypeAlias = tuple[str, str]  # a model's label and a row's id
ByModel: TypeAlias = dict[str, dict[str, Columns]]  # by label, and then by id


class Blocked(Exception):
    """A later change is in the way: to `path` in this row or, with no id, to any of the model's."""

    def __init__(self, model: str, id: str = "", path: Path = ()) -> None:
        super().__init__(model, id, path)
        self.model, self.id, self.path = model, id, path


def revert(act: Act, changes: Sequence[Change]) -> None:
    """Work out in memory what each row should become, and then write only that.

    Rows that go or come back stay bare columns: an import has thousands, and the lock is held.
    """
    stored = _load(act.campaign, changes)
    current = {key: as_json(columns) for key, columns in stored.items()}
    kept: ByModel = defaultdict(dict)
    restored: ByModel = defaultdict(dict)
    doomed: ByModel = defaultdict(dict)
    for key, columns in _without(changes, current).items():
        label, id = key
        if columns is not None:
            (kept if key in current else restored)[label][id] = columns
        elif key in current:
            doomed[label][id] = current[key]

    for label, rows in kept.items():
        with _unless_taken(label), act.batch():
            for id, columns in rows.items():
                act.save(_filled(_instance(act.campaign, label, stored[label, id]), columns))
    for label in doomed:
        _free_dependants(label, doomed)
    for label, rows in doomed.items():
        _delete(act, apps.get_model(label), rows)
    for label, rows in restored.items():
        with _unless_taken(label):
            _restore(act, apps.get_model(label), rows)
    for label in kept | restored:
        _check_links(label, [*kept[label].values(), *restored[label].values()])


def _load(campaign: Campaign, changes: Sequence[Change]) -> dict[Key, Columns]:
    ids = defaultdict(set)
    for change in changes:
        ids[change["model"]].add(change["id"])
    stored: dict[Key, Columns] = {}
    for label, every in ids.items():
        if (model := apps.get_model(label)) is Campaign:
            stored[label, campaign.id] = campaign.columns()
            continue
        for some in in_chunks(every):
            stored |= {
                (label, row["id"]): row for row in model.objects.filter(id__in=some).values()
            }
    return stored


def _without(changes: Sequence[Change], current: dict[Key, Columns]) -> dict[Key, Columns | None]:
    wanted: dict[Key, Columns | None] = dict(current)
    for change in reversed(changes):
        key = change["model"], change["id"]
        try:
            wanted[key] = reverted(wanted.get(key), change)
        except Diverged as diverged:
            raise Blocked(*key, diverged.path) from None
    return wanted


def _instance(campaign: Campaign, label: str, columns: Columns) -> Row:
    model: type[Row] = apps.get_model(label)
    if model is Campaign:
        return campaign
    return model.from_db(DEFAULT_DB_ALIAS, columns.keys(), columns.values())


def _filled(row: Row, columns: Columns) -> Row:
    current = as_json(row.columns())
    for field in row._meta.concrete_fields:
        if field.attname in columns and columns[field.attname] != current[field.attname]:
            setattr(row, field.attname, field.to_python(columns[field.attname]))
    return row


def _delete(act: Act, model: type[Row], rows: dict[str, Columns]) -> None:
    """Django would load each row to look for its dependants, and those are seen to already."""
    table = connection.ops.quote_name(model._meta.db_table)
    with connection.cursor() as cursor:
        for ids in in_chunks(rows):
            cursor.execute(f"DELETE FROM {table} WHERE id IN ({', '.join(['%s'] * len(ids))})", ids)
    act.record_all(model, [change_of(model, id, columns, None) for id, columns in rows.items()])


def _restore(act: Act, model: type[Row], rows: dict[str, Columns]) -> None:
    """A column that was added since a row was deleted gets its default."""
    blank = as_json(model().columns())
    for id, columns in rows.items():
        if columns.keys() != blank.keys():
            rows[id] = {name: columns.get(name, default) for name, default in blank.items()}
    NewRows(model, rows.values()).add(act)


@contextmanager
def _unless_taken(label: str) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:  # another row has taken the place of one of these
        raise Blocked(label) from None


def _free_dependants(label: str, doomed: ByModel) -> None:
    """Deleting the rows must take nothing else with it. A link that may be empty is emptied."""
    for relation in apps.get_model(label)._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            model: Any = relation.related_model
            going, link = doomed.get(model._meta.label_lower, {}), relation.field.name
            for ids in in_chunks(doomed[label]):
                dependants = model.objects.filter(**{f"{link}__in": ids})
                staying = [id for id in dependants.values_list("pk", flat=True) if id not in going]
                if staying and relation.on_delete is not models.SET_NULL:
                    raise Blocked(model._meta.label_lower, str(staying[0]))
                for some in in_chunks(staying):
                    model.objects.filter(pk__in=some).update(**{link: None})


def _check_links(label: str, rows: list[Columns]) -> None:
    """The database would notice a link to a row that is gone only at the commit."""
    for field in apps.get_model(label)._meta.concrete_fields:
        if field.is_relation and field.related_model is not Campaign:
            target: Any = field.related_model
            for ids in in_chunks({row[field.attname] for row in rows} - {None}):
                found = target.objects.filter(pk__in=ids).values_list("pk", flat=True)
                if missing := set(ids) - set(found):
                    raise Blocked(target._meta.label_lower, str(missing.pop()))
