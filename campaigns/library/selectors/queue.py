"""Everything that waits for the referee's answer, or that they have returned."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.core.wording import by_name
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import may_edit
from campaigns.models import Campaign, Member
from campaigns.shared_reads import shared_until_changed
from characters.models import Character
from characters.rebuilds.models import Rebuild
from characters.rebuilds.selectors import RebuildRequest
from rules.holdings import Holding
from rules.library import Entry
from rules.messages import Message, Text


@dataclass(frozen=True, slots=True)
class Queue:
    proposals: list[Entry]
    conditions: list[tuple[Character, Holding]]
    requests: list[RebuildRequest]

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
            RebuildRequest(theirs[rebuild.character_id], rebuild)
            for rebuild in _rebuilds(member.campaign)
            if rebuild.character_id in theirs and not (rebuild.returned and member.is_referee)
        ],
    )


@shared_until_changed(Rebuild)
def _rebuilds(campaign: Campaign) -> list[Rebuild]:
    return list(Rebuild.objects.filter(character__campaign=campaign).order_by("id"))
