"""Putting rows back as they were before some changes, with a few queries for each model."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypeAlias

from django.apps import apps
from django.db import IntegrityError, models, transaction

from campaigns.journal.actions import Act
from campaigns.journal.batches import in_chunks
from campaigns.journal.changes import Change, as_json, reverted
from campaigns.journal.diffs import Diverged, Path
from campaigns.models import Campaign
from campaigns.rows import Columns, Row

Key: TypeAlias = tuple[str, str]  # a model's label and a row's id


class Blocked(Exception):
    """A later change is in the way: to `path` in this row or, with no id, to any of the model's."""

    def __init__(self, model: str, id: str = "", path: Path = ()) -> None:
        super().__init__(model, id, path)
        self.model, self.id, self.path = model, id, path


def revert(act: Act, changes: Sequence[Change]) -> None:
    """Work out in memory what each row should become, and then write only that."""
    rows = _load(act.campaign, changes)
    wanted: dict[Key, Columns | None] = {key: as_json(row.columns()) for key, row in rows.items()}
    for change in reversed(changes):
        key = change["model"], change["id"]
        try:
            wanted[key] = reverted(wanted.get(key), change)
        except Diverged as diverged:
            raise Blocked(*key, diverged.path) from None

    kept: dict[str, list[Row]] = defaultdict(list)
    restored: dict[str, list[Row]] = defaultdict(list)
    doomed: dict[str, dict[str, Row]] = defaultdict(dict)
    for (label, id), columns in wanted.items():
        row = rows.get((label, id))
        if columns is not None and row:
            kept[label].append(_filled(row, columns))
        elif columns is not None:
            restored[label].append(_filled(apps.get_model(label)(), columns))
        elif row:
            doomed[label][id] = row

    for label, changed in kept.items():
        _save(act, label, changed)
    for label in doomed:
        _check_no_dependants(label, doomed)
    with act.batch():
        for row in (row for by_id in doomed.values() for row in by_id.values()):
            act.delete(row)
    for label, returning in restored.items():
        _save(act, label, returning)
    for label in kept | restored:
        _check_links(label, kept[label] + restored[label])


def _load(campaign: Campaign, changes: Sequence[Change]) -> dict[Key, Row]:
    ids = defaultdict(set)
    for change in changes:
        ids[change["model"]].add(change["id"])
    rows: dict[Key, Row] = {}
    for label, some in ids.items():
        model = apps.get_model(label)
        found = {campaign.id: campaign} if model is Campaign else model.objects.in_bulk(some)
        rows |= {(label, id): row for id, row in found.items()}
    return rows


def _filled(row: Row, columns: Columns) -> Row:
    current = as_json(row.columns())
    for field in row._meta.concrete_fields:
        if field.attname in columns and columns[field.attname] != current[field.attname]:
            setattr(row, field.attname, field.to_python(columns[field.attname]))
    return row


def _save(act: Act, label: str, rows: list[Row]) -> None:
    try:
        with transaction.atomic(), act.batch():
            for row in rows:
                act.save(row)
    except IntegrityError:  # another row has taken the place of one of these
        raise Blocked(label) from None


def _check_no_dependants(label: str, doomed: dict[str, dict[str, Row]]) -> None:
    """Deleting the rows must take nothing else with it."""
    for relation in apps.get_model(label)._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is models.CASCADE:
            model: Any = relation.related_model
            going = doomed.get(model._meta.label_lower, {})
            for ids in in_chunks(doomed[label]):
                dependants = model.objects.filter(**{f"{relation.field.name}__in": ids})
                for id in dependants.values_list("pk", flat=True):
                    if id not in going:
                        raise Blocked(model._meta.label_lower, str(id))


def _check_links(label: str, rows: list[Row]) -> None:
    """The database would notice a link to a row that is gone only at the commit."""
    for field in apps.get_model(label)._meta.concrete_fields:
        if field.is_relation and field.related_model is not Campaign:
            target: Any = field.related_model
            for ids in in_chunks({getattr(row, field.attname) for row in rows} - {None}):
                found = target.objects.filter(pk__in=ids).values_list("pk", flat=True)
                if missing := set(ids) - set(found):
                    raise Blocked(target._meta.label_lower, str(missing.pop()))
