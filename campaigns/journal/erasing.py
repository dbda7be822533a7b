from campaigns.journal.models import Action
from campaigns.models import Campaign
from campaigns.queries import planning_cursor


def erase_journal(campaign: Campaign) -> None:
    """Before a campaign is deleted, or Django would load every action to look for its events."""
    campaign.events.all().delete()
    with planning_cursor() as cursor:
        cursor.execute(f"DELETE FROM {Action._meta.db_table} WHERE campaign_id = %s", [campaign.id])
