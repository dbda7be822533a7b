from campaigns.founding import found
from campaigns.library.models import Revision
from campaigns.library.services import save_entry
from campaigns.models import Campaign, Member

ROUTES = {
    "library": "spectator",
    "entry": "spectator",
    "new_entry": "player",
    "copy_entry": "player",
    "queue": "player",
    "propose": "its player",
    "ask_rebuild": "its player",
    "withdraw_rebuild": "its player",
    # A proposer can also edit and discard their own proposal; the entry here is an approved one.
    "edit_entry": "referee",
    "discard_entry": "referee",
    "restore_entry": "referee",
    "entry_availability": "referee",
    "approve_entry": "referee",
    "return_entry": "referee",
    "refund_pick": "referee",
    "grant_rebuild": "referee",
    "return_rebuild": "referee",
    "house_rules": "referee",
    "samples": "referee",
    "add_starter_pack": "referee",
    "copy_between": "referee",
    "copy_from": "referee",
}


def ids(table):
    save_entry(table.referee.member, table.library["duelist"].but(description="En garde."))
    other = found(Campaign(name="Other", system_key="fenaria"), table.referee.user, "Rui").campaign
    rita = Member.objects.get(campaign_id=table.id, name="Rita")
    Member.objects.create(campaign=other, user=rita.user, name="Rita", role="referee")
    revision = Revision.objects.get()
    return {"key": "duelist", "kind": "species", "revision_id": revision.id, "source_id": other.id}
