"""What the editor of a page replaces, and the version that says which of it an editor saw."""

from base64 import urlsafe_b64encode
from typing import Any

from campaigns.core.versions import version_of
from campaigns.models import Member
from campaigns.world.models import Page
from rules.messages import Message

Contents = dict[str, Any]
LABELS = {
    "title": Message("Title"),
    "kind": Message("Kind"),
    "text": Message("Text"),
    "tags": Message("Tags"),
    "aliases": Message("Other names"),
    "parent_id": Message("Part of"),
    "emblem": Message("Emblem"),
    "beast_id": Message("Stat block"),
    "party_edits": Message("The party may write in it"),
}
DIGEST = 6  # characters for each field


def contents_of(page: Page, member: Member) -> Contents:
    """The page's fields that this member may see and change, so that they erase no other."""
    contents = {field: getattr(page, field) for field in LABELS}
    if page.parent and not page.parent.audience.visible_to(member):
        contents["parent_id"] = None
    if not member.is_referee:
        del contents["beast_id"]
    if not page.answers_to(member):
        del contents["party_edits"]
    return contents


def digest_of(value: Any) -> str:
    return urlsafe_b64encode(bytes.fromhex(version_of(value))).decode()[:DIGEST]


def digests_of(contents: Contents) -> dict[str, str]:
    return {field: digest_of(contents.get(field)) for field in LABELS}


def as_version(digests: dict[str, str]) -> str:
    """One digest a field, so that two editors who change different fields do not collide."""
    return "".join(digests[field].ljust(DIGEST, "-") for field in LABELS)


def digests_in(version: str) -> dict[str, str]:
    return {field: version[n * DIGEST : (n + 1) * DIGEST] for n, field in enumerate(LABELS)}
