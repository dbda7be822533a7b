"""What somebody else's roll, wound or message changes on the table's page, made once for all.

The page is rendered for a player with no character and no secrets, and compared region by region
with the rendering before. Streams carry the difference. A browser that holds every region which
it names puts it in, and any other fetches its own page.
"""

import asyncio
import json
import logging
from concurrent.futures import ThreadPoolExecutor
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

from django.db import close_old_connections
from django.http import HttpRequest
from django.utils import timezone, translation

from campaigns.access import NEWCOMER
from campaigns.live.streams import Wording
from campaigns.models import Campaign, Member, Role
from campaigns.table.views.table import show_table
from fenaria.regions import Region, cut, marked

MOST_TABLES = 128
PATIENCE = 1  # seconds, after which pages are left to fetch themselves

logger = logging.getLogger(__name__)
renderer = ThreadPoolExecutor(1, "patches")  # one thread, so nothing here needs a lock


async def patch_table(campaign_id: str, wording: Wording, since: int, until: int) -> str:
    """The patch between two counts of changes, for `Streams`. Empty if there is none."""
    job = _job(asyncio.get_running_loop(), campaign_id, wording, since, until)
    await asyncio.wait([job], timeout=PATIENCE)
    return job.result() if job.done() else ""


@lru_cache(maxsize=MOST_TABLES)
def _job(loop: asyncio.AbstractEventLoop, *asked: Any) -> asyncio.Future[str]:
    """One rendering, shared by all the streams of a table, which ask at the same moment."""
    return loop.run_in_executor(renderer, _as_a_request, *asked)


def _as_a_request(campaign_id: str, wording: Wording, since: int, until: int) -> str:
    close_old_connections()
    try:
        return renderings_of(campaign_id, wording).patch(since, until)
    except Exception:
        logger.exception("A table's page could not be patched")
        return ""
    finally:
        close_old_connections()


class Renderings:
    """The latest rendering of one table's page in one language and zone, and the patch that leads
    to it.
    """

    def __init__(self, campaign_id: str, wording: Wording) -> None:
        self.campaign_id, self.wording = campaign_id, wording
        self.changes = -1  # the campaign's count of them, at the latest rendering
        self.digests: list[bytes] = []
        self.patches: dict[int, str] = {}  # that lead to it, by the count that they start from

    def patch(self, since: int, until: int) -> str:
        """The patch from the page at one count of public changes to the page at a later one."""
        if until != self.changes:
            regions = self._render(until)
            has_both = regions and self.digests
            self.patches = {self.changes: difference(self.digests, regions)} if has_both else {}
            self.changes, self.digests = until, [each.digest for each in regions]
        return self.patches.get(since, "")

    def _render(self, changes: int) -> list[Region]:
        """The page's regions.

        Empty if the campaign moves on before it is done, as it could then show a mixture.
        """
        unchanged = Campaign.objects.filter(id=self.campaign_id, changes=changes)
        if (campaign := next(iter(unchanged), None)) is None:
            return []
        onlooker = Member(id=NEWCOMER, campaign=campaign, role=Role.PLAYER)
        language, zone = self.wording.split()
        with translation.override(language), timezone.override(zone):
            page = show_table(HttpRequest(), onlooker, frame="table/unframed.html")
        return cut(page.content)[1] if unchanged.exists() else []


renderings_of = lru_cache(maxsize=MOST_TABLES)(Renderings)


def difference(old: list[bytes], new: list[Region]) -> str:
    """A JSON list of pairs: the digests of a run of regions, and the markup to take its place."""
    matcher = SequenceMatcher(None, old, [each.digest for each in new], autojunk=False)
    pairs = []
    for kind, old_start, old_end, start, end in matcher.get_opcodes():
        if kind == "equal":
            continue
        around = int(kind == "insert")  # its neighbours say where it goes
        run = old[max(old_start - around, 0) : old_end + around]
        replacement = marked(new[max(start - around, 0) : end + around], run)
        pairs.append((b" ".join(run).decode(), replacement.decode()))
    return json.dumps(pairs, ensure_ascii=False, separators=(",", ":"))
