"""The world as one member may see it, for a campaign's file, a vault and the API."""

from collections.abc import Iterator
from functools import cached_property
from itertools import repeat
from typing import Any

from django.db.models import QuerySet

from campaigns.core.wording import render_message
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import may_read
from campaigns.models import Member
from campaigns.rows import new_id
from campaigns.world.mentions.reading import UNREVEALED
from campaigns.world.mentions.syntax import Ref, refs_in, rewrite
from campaigns.world.mentions.targets import Target, all_targets
from campaigns.world.models import MOST_SECRETS, Page, Revision, Secret, Step
from campaigns.world.pictures.models import Picture, PictureFile
from fenaria.transfer.files import world_records as records
from fenaria.transfer.files.exporting.rows import Json, split_by_owner, streamed
from rules.messages import Message
from rules.records import Record

FEW = 50  # a chunk of rows that may each hold a long text


class SeenWorld:
    def __init__(self, member: Member) -> None:
        self.member = member
        self.rows = Page.objects.visible_to(member).order_by("created", "id")

    @cached_property
    def targets(self) -> dict[Ref, Target]:
        return {target.ref: target for target in all_targets(self.member)}

    @cached_property
    def outline(self) -> dict[str, tuple[str, str | None]]:
        """Each page's title and parent. Undo can make a circle of parents, which ends here."""
        rows = list(self.rows.values_list("id", "title", "parent"))
        parents: dict[str, str | None] = {id: parent for id, _, parent in rows}
        rooted: set[str] = set()
        for start in parents:
            path, page = {start}, start
            while (parent := parents[page]) and parent not in rooted:
                if parent in path or parent not in parents:
                    parents[page] = None
                else:
                    path.add(page := parent)
            rooted |= path
        loose = {page["id"]: (page["title"], None) for page in self.loose_secrets}
        return {id: (title, parents[id]) for id, title, _ in rows} | loose

    @cached_property
    def pictures(self) -> dict[str, Json]:
        """A hidden one that a page shows to a player comes without its title."""
        rows = self.member.campaign.pictures.order_by("created", "id")
        found = {row["id"]: row for row in streamed(records.PictureExport, rows)}
        if self.member.is_referee or not found:
            return found
        named = set(Picture.objects.visible_to(self.member).values_list("id", flat=True))
        shown = set(self.rows.values_list("picture", flat=True))
        texts: tuple[QuerySet[Any], ...] = self.rows, Secret.objects.known_to(self.member)
        for source in texts:
            illustrated = source.filter(text__contains=Ref("picture", "").needle)
            for text in illustrated.values_list("text", flat=True).iterator(FEW):
                shown.update(ref.id for ref in refs_in(text))
        unnamed = {"title": "", "author_id": None, "is_map": False}
        seen = (id for id in found if id in named or id in shown)
        return {id: found[id] if id in named else found[id] | unnamed for id in seen}

    @cached_property
    def loose_secrets(self) -> list[Json]:
        """The secrets that a player was told on hidden pages, as pages of their own."""
        if self.member.is_referee:
            return []
        told = Secret.objects.known_to(self.member).exclude(page__in=self.rows.values("id"))
        secrets = [self._addressed(each) for each in streamed(records.SecretExport, told)]
        title = render_message(Message("Secrets"))
        return [
            records.PageExport(id=new_id(), title=title, created=when, updated=when).to_json()
            | {"readers": [self.member.id], "secrets": secrets[start : start + MOST_SECRETS]}
            for start in range(0, len(secrets), MOST_SECRETS)
            for when in [secrets[start]["created"]]
        ]

    def pages(self, *only: str, revisions: bool = False) -> Iterator[Json]:
        """All, or `only` these. Their texts are as stored: see `redacted`."""
        rows = self.rows.filter(id__in=only) if only else self.rows
        ids = list(rows.values_list("id", flat=True))

        def by_page(record: type[Record], model: Any, order: str) -> Iterator[list[Json]]:
            own = model.objects.visible_to(self.member).filter(page__in=rows.values("id"))
            own = own.order_by("page__created", "page_id", order, "id")
            return split_by_owner(streamed(record, own, "page_id", chunk=FEW), "page_id", ids)

        for page, secrets, steps, past in zip(
            streamed(records.PageExport, rows, chunk=FEW),
            by_page(records.SecretExport, Secret, "created"),
            by_page(records.StepExport, Step, "created"),
            by_page(records.PageRevisionExport, Revision, "replaced") if revisions else repeat([]),
            strict=False,
        ):
            yield self._addressed(self._page(page)) | {
                "secrets": list(map(self._addressed, secrets)),
                "steps": steps,
                "revisions": list(map(self._addressed, past)),
            }
        yield from () if only else self.loose_secrets

    def images(self, *sizes: str) -> Iterator[tuple[str, str, bytes]]:
        """Each picture's id, with each of these sizes that it has. One is in memory at a time."""
        files = PictureFile.objects.filter(picture__in=list(self.pictures))
        for id, *images in files.values_list("picture", *sizes).iterator(1):
            by_size = zip(sizes, images, strict=True)
            yield from ((id, size, bytes(image)) for size, image in by_size if image)

    def redacted(self, text: str) -> str:
        """The text with words for each mention of what the member may not know of."""

        def keep(ref: Ref, words: str) -> str:
            if ref.kind == "picture":
                return ref.stored(words) if ref.id in self.pictures else words
            return ref.stored(words) if ref in self.targets else words or render_message(UNREVEALED)

        return rewrite(text, keep)

    def _page(self, page: Json) -> Json:
        page["parent_id"] = self.outline[page["id"]][1]
        if self.member.is_referee:
            return page
        if not (page["reward_shown"] or page["paid"]):
            page |= {"reward_xp": 0, "reward_money": 0, "reward_items": []}
        return page | {"beast_id": "", "reward_items": list(map(self._item, page["reward_items"]))}

    def _item(self, item: Json) -> Json:
        entry = library_of(self.member.campaign).get(item["entry"])
        if not item["entry"] or (entry and may_read(self.member, entry)):
            return item
        return item | {"entry": "", "name": render_message(Message("Something unrevealed"))}

    def _addressed(self, row: Json) -> Json:
        """The row as this member may export it: a player is not told who else reads it."""
        if self.member.is_referee:
            return row
        return row | {"readers": [id for id in row["readers"] if id == self.member.id]}
