"""All that waits for the referee's word, or has come back from them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.core.versions import version_of
from campaigns.core.wording import by_name
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import may_edit
from campaigns.library.selectors.impact import Impact
from campaigns.models import Member
from campaigns.queries import compiled
from characters.models import Character
from characters.rebuilds.models import Rebuild
from characters.rebuilds.selectors import basis_of, impact_of
from rules.library import Entry
from rules.messages import Message, Text
from rules.sheets import Holding


@dataclass(frozen=True, slots=True)
class Request:
    character: Character
    rebuild: Rebuild

    @property
    def impact(self) -> Impact:
        return impact_of(self.rebuild, self.character)

    @property
    def stale(self) -> bool:
        return self.rebuild.basis != basis_of(self.character)

    @property
    def version(self) -> str:
        return version_of(self.rebuild.build)


@dataclass(frozen=True, slots=True)
class Queue:
    proposals: list[Entry]
    conditions: list[tuple[Character, Holding]]
    requests: list[Request]

    def __len__(self) -> int:
        return len(self.proposals) + len(self.conditions) + len(self.requests)

    def news(self, member: Member) -> list[Text]:
        """A few words for each thing that this member has to act on."""
        referee = member.is_referee
        return [
            *(entry.title for entry in self.proposals if referee or entry.status == "returned"),
            *(
                Message("{name}'s {pick}", name=character.title, pick=held.title)
                for character, held in self.conditions
                if referee
            ),
            *(
                Message("a change to {name}'s build", name=each.character.title)
                for each in self.requests
                if referee or each.rebuild.returned
            ),
        ]


def queue_for(member: Member, characters: Sequence[Character]) -> Queue:
    """For a referee, what is theirs to answer. For a player, their own, returned ones included."""
    theirs = {
        each.id: each
        for each in characters
        if each.answers_to(member) and (each.is_active or each.is_draft)
    }
    rebuilds = [each for each in _rebuilds(member.campaign_id) if each.character_id in theirs]
    return Queue(
        proposals=by_name(
            entry
            for entry in library_of(member.campaign).values()
            if (entry.status == "proposed" if member.is_referee else may_edit(member, entry))
        ),
        conditions=[
            (character, held)
            for character in theirs.values()
            for held in character.sheet.holdings
            if held.waiting
        ],
        requests=[
            Request(theirs[rebuild.character_id], rebuild)
            for rebuild in rebuilds
            if not (rebuild.returned and member.is_referee)
        ],
    )


@compiled
def _rebuilds(campaign_id: str) -> QuerySet[Rebuild]:
    return Rebuild.objects.filter(character__campaign=campaign_id).order_by("id")
