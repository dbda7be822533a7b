from django.db import connection

from campaigns.journal.models import Action
from campaigns.models import Campaign


def erase_journal(campaign: Campaign) -> None:
    """Before a campaign is deleted, or Django would load every action to look for its events."""
    campaign.events.all().delete()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {Action._meta.db_table} WHERE campaign_id = %s", [campaign.id])
