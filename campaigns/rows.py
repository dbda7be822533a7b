"""The base of every row that the journal can follow."""

import secrets
from collections.abc import Callable, Collection
from copy import copy
from typing import Any, ClassVar, NamedTuple, Self

from django.db import DEFAULT_DB_ALIAS, models

Columns = dict[str, Any]
Amendment = Callable[[list[Any]], list[Any]]  # from rows that were read before a write, to after it


class Write(NamedTuple):
    """What one write of an action means for `campaigns.shared_reads`."""

    stamp_names: set[str]  # those that it renews
    amendment: Amendment | None  # without one, the rows under them are read again


def new_id() -> str:
    return secrets.token_hex(8)


class Row(models.Model):
    """Has an unguessable id, and remembers what it held when it was loaded.

    Replace a JSON field's value; never change it in place, or the change goes unseen.
    """

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)

    loaded: Columns | None = None
    edited: ClassVar = True  # if never, the journal need not keep what a new row held
    # Paths within JSON columns that Undo puts back only if nothing under them has changed since.
    undone_whole: ClassVar[tuple[str, ...]] = ()
    stamp_names: ClassVar[set[str]] = set()  # those of `Campaign.model_stamps` that a write renews
    amendable: ClassVar[set[str]] = set()  # columns by which no shared rows are chosen or sorted

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        super().save(**options)
        self.loaded = self.columns()

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **options: Any
    ) -> Self:
        row = super().from_db(db, field_names, values, **options)
        row.loaded = dict(zip(field_names, values, strict=True))
        return row

    def as_loaded(self) -> Self:
        """Another instance, without whatever was changed in this one since."""
        assert self.loaded is not None
        return self.from_db(DEFAULT_DB_ALIAS, self.loaded.keys(), self.loaded.values())

    def columns(self) -> Columns:
        names = (field.attname for field in self._meta.concrete_fields)
        return {name: vars(self)[name] for name in names if name in vars(self)}

    def amended(self, campaign: Any, **values: Any) -> Self:
        """A copy, as if it had just been read from that campaign with these values."""
        row = copy(self)
        row.campaign = campaign  # type: ignore[attr-defined]
        vars(row).update(values)
        row.loaded = row.columns()
        return row

    def amendment(
        self, campaign: Any, before: Columns | None, after: Columns | None
    ) -> Amendment | None:
        """What this write of it does to the rows under its `stamp_names`, if that is known."""
        if not (before and after):
            return None
        values = {name: value for name, value in after.items() if value != before[name]}
        if values.keys() - self.amendable:
            return None
        return lambda rows: [e.amended(campaign, **values) if e.id == self.id else e for e in rows]

    def changes_texts(self, campaign: Any, before: Columns | None, after: Columns | None) -> bool:
        """Whether this write of it renews `Campaign.text_stamp`. A new row has no `before`."""
        return True

    def spares(self, campaign: Any, before: Columns | None, after: Columns | None) -> set[str]:
        """Those of its `stamp_names` that this write of it need not renew."""
        return set()

    def topics(self, columns: Collection[str]) -> set[str] | None:
        """Whose pages a change to these columns can alter, as ids. None if it may be anyone's."""
        return None

    @classmethod
    def changed_in(cls, campaign: Any) -> None:
        """Called when an action, or its undo, has saved or deleted some of these rows."""
