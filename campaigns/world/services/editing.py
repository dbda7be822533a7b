"""Rewriting a page. What two people change at once is joined, unless it is the same line."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.core.emblems import EMBLEMS
from campaigns.core.versions import Conflict
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import REFEREES
from campaigns.journal.events import EventKind
from campaigns.models import Member
from campaigns.world.contents import (
    LABELS,
    Contents,
    as_version,
    contents_of,
    digest_of,
    digests_in,
)
from campaigns.world.mentions.reading import editable
from campaigns.world.merging import merged
from campaigns.world.models import (
    LONGEST_TEXT,
    MOST_REVISIONS,
    Draft,
    Kind,
    Page,
    Revision,
)
from campaigns.world.selectors import editable_page
from campaigns.world.services.mentions import store_mentions
from campaigns.world.services.pages import check_parent, check_title
from rules.messages import Message, Text

EDITED = EventKind("world.edited", "{title} was edited")
RENAMED = EventKind("world.renamed", "{old} is now called {title}")


@action(Who.PLAYER)
def edit_page(act: Act, page_id: str, typed: Contents, version: str) -> None:
    """Change the fields that differ from the `version` that the editor opened."""
    page, member = editable_page(act.member, page_id), act.member
    stored, seen = contents_of(page, member), digests_in(version)
    original = _text_seen(page, seen["text"])
    before = page.text if original in (None, page.text) else f"{page.text}\n{original}"
    text = store_mentions(act, typed["text"], before, audience=page.audience, longest=LONGEST_TEXT)
    mine = {field: value for field, value in (typed | {"text": text}).items() if field in stored}

    changes = {f: new for f, new in mine.items() if new != stored[f] and digest_of(new) != seen[f]}
    clashes = [field for field in changes if digest_of(stored[field]) != seen[field]]
    if "text" in clashes and original is not None:
        both = merged(original, page.text, text)
        if both is not None and len(both) <= LONGEST_TEXT:
            changes["text"] = both
            clashes.remove("text")
    if clashes:
        differences = [
            (LABELS[f], _in_words(member, f, stored[f]), _in_words(member, f, typed[f]))
            for f in clashes
        ]
        raise Conflict(as_version(seen | {f: digest_of(stored[f]) for f in clashes}), differences)
    _apply(act, page, changes)
    Draft.objects.filter(member=member, page_id=page.id).delete()


@action(Who.PLAYER)
def restore_revision(act: Act, page_id: str, revision_id: str) -> None:
    """Bring back an earlier title and text. What they replace becomes a revision."""
    page = editable_page(act.member, page_id)
    revision = get_object_or_404(Revision.objects.visible_to(act.member), page=page, id=revision_id)
    earlier = {"title": revision.title, "text": revision.text}
    _apply(act, page, {f: value for f, value in earlier.items() if value != getattr(page, f)})


def _text_seen(page: Page, digest: str) -> str | None:
    if digest_of(page.text) == digest:
        return page.text
    texts = page.revisions.values_list("text", flat=True)
    return next((text for text in texts if digest_of(text) == digest), None)


def _apply(act: Act, page: Page, changes: Contents) -> None:
    if not changes:
        return
    old_title = page.title
    if changes.keys() & {"title", "text"}:
        _keep_revision(act, page)
    for field, value in changes.items():
        setattr(page, field, value)
    if "title" in changes:
        check_title(act.member, page)
    if "parent_id" in changes:
        check_parent(act.member, page)
    # A stat block is a secret, so choosing one must move nothing that players see.
    public = changes.keys() != {"beast_id"}
    if public:
        page.updated = timezone.now()
    act.save(page)
    renamed = RENAMED(old=old_title, title=page.title)
    sentence = renamed if "title" in changes else EDITED(title=page.title)
    act.log_event(sentence, subject=page.id, audience=page.audience if public else REFEREES)


def _keep_revision(act: Act, page: Page) -> None:
    for oldest in page.revisions.all()[MOST_REVISIONS - 1 :]:
        act.delete(oldest)
    revision = Revision(page=page, title=page.title, text=page.text, replaced_by=act.member.name)
    revision.hidden, revision.readers = page.hidden, sorted(page.audience.readers)
    act.save(revision)


def _in_words(member: Member, field: str, value: Any) -> Text:
    match field:
        case "text":
            return editable(value, member)
        case "kind":
            return str(Kind(value).label)
        case "tags" | "aliases":
            return ", ".join(value)
        case "emblem":
            return EMBLEMS.get(value, "")
        case "party_edits":
            return Message("Yes") if value else Message("No")
        case "parent_id":
            parent = Page.objects.visible_to(member).filter(id=value).first()
            return parent.title if parent else ""
        case "beast_id":
            beast = member.campaign.beasts.filter(id=value).first()
            return beast.npc.name if beast else ""
    return str(value)
