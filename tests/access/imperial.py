"""These routes exist only in an Imperial campaign, so the standing cast is seated at one."""

from campaigns.models import Campaign, Member
from campaigns.services import create_campaign
from characters.models import Character
from tests.imperial_cast import BASALT

ROUTES = {
    "imperial_attempt": "its player",
    "imperial_count": "its player",
    "imperial_raise": "its player",
    "imperial_table_check": "player",
    "imperial_end_turn": "player",
    "imperial_answer": "player",
    "imperial_call": "referee",
    "imperial_reveal": "referee",
    "imperial_refill": "referee",
    "imperial_end_drain": "referee",
    "imperial_take_back": "referee",
    "imperial_refill_party": "referee",
    "imperial_end_party_drains": "referee",
    "imperial_add_npcs": "referee",
    "imperial_move": "referee",
    "imperial_count_for_npc": "referee",
}


def ids(table):
    campaign = Campaign(name="The Drowned Bell", system_key="imperial")
    create_campaign(campaign, table.referee.user, "Rui")
    Member.objects.filter(campaign_id=table.id, is_owner=False).update(campaign=campaign)
    basalt = Character.objects.create(
        campaign=campaign,
        player_id=table.ana.seat_id,
        status="active",
        build=BASALT.to_json(),
        state={},
    )
    ids = {"campaign_id": campaign.id, "character_id": basalt.id, "place_id": basalt.id}
    return ids | {"roll_id": "settled"}
