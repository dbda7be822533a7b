"""What approving a proposal would mean: which others come with it, and whom it reaches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from campaigns.core.versions import version_of
from campaigns.library.cache import library_of
from campaigns.library.selectors.impact import Impact, impact_of_entries
from campaigns.models import Member
from characters.models import Character
from rules.library import Entry, Library
from rules.messages import Message
from rules.review import comparison


def proposals_among(keys: Iterable[str], library: Library) -> list[Entry]:
    """The proposals among these entries, and the proposals that those name."""
    waiting = Library((entry for entry in library.values() if not entry.approved), {})
    return waiting.with_dependencies(keys)


def linked_proposals(entry: Entry, library: Library) -> list[Entry]:
    """The other proposals that are approved with this one, since it names them."""
    found = proposals_among([entry.key], library.including(entry))
    return [each for each in found if each.key != entry.key]


def as_approved(entries: Iterable[Entry]) -> list[Entry]:
    return [entry.replace(status="active") for entry in entries]


def versions_of(proposals: Iterable[Entry]) -> str:
    """What a form sends to say which proposals it showed, and how each of them read."""
    return " ".join(version_of(entry.to_json()) for entry in proposals)


@dataclass(frozen=True, slots=True)
class Review:
    """A proposal, with what it takes to judge it."""

    entry: Entry
    note: str
    comparison: Message | None
    linked: list[Entry]
    impacts: list[Impact]  # on finished sheets, where it starts to count

    @property
    def version(self) -> str:
        return versions_of([self.entry, *self.linked])


def review(member: Member, entry: Entry, note: str, characters: Sequence[Character]) -> Review:
    compared = comparison(entry, member.campaign.system)
    if not member.is_referee:
        return Review(entry, note, compared, [], [])
    linked = linked_proposals(entry, library_of(member.campaign))
    finished = [each for each in characters if not each.is_draft]
    impacts = impact_of_entries(finished, as_approved([entry, *linked]))
    return Review(entry, note, compared, linked, [each for each in impacts if each.in_words])
