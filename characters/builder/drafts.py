"""What the builder notes down beside a draft, in `Character.draft`. Finishing clears it."""

import secrets
from typing import Any, TypedDict

from campaigns.core.versions import version_of


class DraftNotes(TypedDict, total=False):
    last_save: str  # see `save_mark`
    subjects: dict[str, list[str]]  # typed for entries that are not ticked, by the entry's key
    set_aside: dict[str, Any]  # the build that "Surprise me" or a ready-made character replaced
    surprise: str  # the version of the build that either made
    ready_made: str  # the key of the one that it started from
    suggested: dict[str, str]  # the name and biography that came with that build


def page_version(version: str) -> str:
    """A version for one page to send back, which no other page has."""
    return f"{version}.{secrets.token_hex(4)}"


def plain_version(sent: str) -> str:
    return sent.partition(".")[0]


def save_mark(sent: str, version: str) -> str:
    """Says that the page which sent `sent` saved this version.

    A page that missed the reply sends the same again, and so is known to be replacing its own save.
    """
    return version_of([sent, version]) if "." in sent else ""
