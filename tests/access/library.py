from campaigns.library.models import Revision
from campaigns.library.services.entries import save_entry
from campaigns.models import Campaign, Member
from campaigns.services import create_campaign

ROUTES = {
    "library": "spectator",
    "entry": "spectator",
    "new_entry": "player",
    "from_recipe": "player",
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
    "add_pack": "referee",
    "copy_between": "referee",
    "copy_from": "referee",
}


def ids(table):
    save_entry(table.referee.member, table.library["duelist"].replace(description="En garde."))
    other = create_campaign(
        Campaign(name="Other", system_key="fenaria"), table.referee.user, "Rui"
    ).campaign
    rita = Member.objects.get(campaign_id=table.id, name="Rita")
    Member.objects.create(campaign=other, user=rita.user, name="Rita", role="referee")
    revision = Revision.objects.get()
    return {
        "recipe_key": "buff",
        "key": "duelist",
        "kind": "species",
        "revision_id": revision.id,
        "source_id": other.id,
    }
