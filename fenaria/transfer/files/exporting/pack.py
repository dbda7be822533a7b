from collections.abc import Collection

from pydantic_core import to_json

from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import contents, may_read
from campaigns.models import Member
from fenaria.transfer.files.exporting.parts import exported_entries, heading
from rules.library import Library


def pack_file(member: Member, kinds: Collection[str] = (), *, hidden: bool = False) -> bytes:
    """What the table wrote or changed, with all that it depends on."""
    campaign = member.campaign
    library, samples = library_of(campaign), campaign.system.sample_library
    open_to_share = {
        entry.key: entry
        for entry in library.values()
        if entry.approved and may_read(member, entry) and (hidden or not entry.hidden)
    }
    chosen = (
        key
        for key, entry in open_to_share.items()
        if entry.status == "active" and (not kinds or entry.kind in kinds)
        if key not in samples or contents(samples[key]) != contents(entry)
    )
    entries = Library(open_to_share.values(), {}).with_dependencies(chosen)
    file = heading("pack", campaign, campaign.name) | {
        "entries": exported_entries(entries, proposers=False)
    }
    return to_json(file, indent=1)
