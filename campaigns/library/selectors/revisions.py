"""An entry's earlier versions, each beside the one that replaced it."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaigns.library.models import Revision
from campaigns.library.selectors.entries import entry_differences, library_for
from campaigns.models import Member
from rules.field_specs import Difference
from rules.library import Entry

PAGE = 10


@dataclass(frozen=True, slots=True)
class Edit:
    revision: Revision
    differences: list[Difference]


def _revisions(member: Member, entry: Entry) -> QuerySet[Revision]:
    rows = Revision.objects.filter(entry__campaign=member.campaign, entry__key=entry.key)
    return rows.order_by("-replaced", "id")


def edits_of(member: Member, entry: Entry, number: str | None) -> tuple[Page[Revision], list[Edit]]:
    """One page of edits, the latest first."""
    revisions, names = _revisions(member, entry), library_for(member)
    page = Paginator(revisions, PAGE).get_page(number)
    newer = entry
    if page.has_previous():
        newer = entry.model_validate(revisions[page.start_index() - 2].definition)
    edits = []
    for revision in page:
        older = entry.model_validate(revision.definition)
        edits.append(Edit(revision, entry_differences(older, newer, names)))
        newer = older
    return page, edits


def entry_at_revision(member: Member, entry: Entry, revision_id: str) -> Entry:
    """The entry with an earlier version's words and rules, and its present availability."""
    revision = get_object_or_404(_revisions(member, entry), id=revision_id)
    availability = entry.model_dump(include={"key", "source", "status", "hidden", "proposer"})
    return entry.model_validate(revision.definition | availability)
