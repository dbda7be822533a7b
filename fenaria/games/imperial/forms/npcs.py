from typing import ClassVar

from campaigns.table.bestiary_forms import BaseNpcForm
from rules.imperial.npcs import AVERAGE
from rules.imperial.values import CATEGORIES, HIGHEST, LOWEST, POOLS
from rules.records import MAX_SCORE


class NpcForm(BaseNpcForm):
    book_scores: ClassVar = {
        **{key: (least, HIGHEST) for key, least in LOWEST.items()},
        **dict.fromkeys(POOLS, (0, MAX_SCORE)),
    }
    # For its template.
    categories, pools, average = CATEGORIES, POOLS, AVERAGE
