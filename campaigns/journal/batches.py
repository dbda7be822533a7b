"""Writes that are sent together, so that a party of sixty takes no more queries than one of six."""

from collections import defaultdict
from typing import Any

from campaigns.models import Campaign
from campaigns.rows import Row
from campaigns.writing import insert, update


class Batch:
    def __init__(self) -> None:
        self.new: dict[Any, list[Row]] = defaultdict(list)
        self.changed: dict[tuple[Any, tuple[str, ...]], list[Row]] = defaultdict(list)
        self.gone: dict[Any, list[Row]] = defaultdict(list)

    def send(self, campaign: Campaign) -> None:
        for model, rows in self.gone.items():
            model.objects.filter(id__in=[row.id for row in rows]).delete()
        for rows in self.new.values():
            insert(rows)
        for (_, columns), rows in self.changed.items():
            update(rows, *columns)
        for model in {*self.gone, *self.new, *(model for model, _ in self.changed)}:
            model.changed_in(campaign)
