"""Comparing a library with another, before entries are copied from it."""

from collections.abc import Iterable

from django.db.models import QuerySet

from campaigns.library.selectors.entries import entry_differences, names_of
from campaigns.library.selectors.kinds import family_of
from campaigns.models import Campaign, Member, Role
from rules.field_specs import Difference
from rules.library import Entry, Library


class Counterparts:
    """Finds which of some entries stands for one from elsewhere: by its key, or else its name."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.by_key = {(family_of(entry), entry.key): entry for entry in entries}
        preferred_last = sorted(self.by_key.values(), key=lambda entry: entry.approved)
        self.by_name = {(e.kind, name): e for e in preferred_last for name in names_of(e)}

    def find(self, entry: Entry) -> Entry | None:
        namesakes = (self.by_name.get((entry.kind, name)) for name in sorted(names_of(entry)))
        return self.by_key.get((family_of(entry), entry.key)) or next(filter(None, namesakes), None)


def approved_counterparts(library: Library) -> Counterparts:
    """A proposal never stands for an approved entry: its proposer can still rewrite it."""
    return Counterparts(entry for entry in library.values() if entry.approved)


def other_campaigns(member: Member) -> QuerySet[Campaign]:
    """The other campaigns of the same game that this person referees."""
    refereed = Campaign.objects.filter(members__user_id=member.user_id, members__role=Role.REFEREE)
    alike = refereed.filter(system_key=member.campaign.system_key, personal=False)
    return alike.exclude(id=member.campaign_id)


def missing_from(ours: Library, theirs: Iterable[Entry]) -> list[Entry]:
    """The entries on offer there that have no counterpart here."""
    counterparts = approved_counterparts(ours)
    return [entry for entry in theirs if entry.status == "active" and not counterparts.find(entry)]


def unoffered_dependencies(ours: Library, theirs: Library) -> list[Entry]:
    """The retired entries and proposals that would come with the missing ones, and stay so."""
    counterparts = approved_counterparts(ours)
    absent = Library((entry for entry in theirs.values() if not counterparts.find(entry)), {})
    brought = absent.with_dependencies(e.key for e in absent.values() if e.status == "active")
    return [entry for entry in brought if entry.status != "active"]


def differing(ours: Library, theirs: Library) -> list[tuple[Entry, list[Difference]]]:
    """Our entries that read differently there, such as an edited sample."""
    names, counterparts = theirs.including(*ours.values()).revealed, approved_counterparts(ours)
    pairs = ((counterparts.find(e), e) for e in theirs.values() if e.status == "active")
    compared = ((twin, entry_differences(twin, entry, names)) for twin, entry in pairs if twin)
    return [(twin, changes) for twin, changes in compared if changes]
