from django.db.models import Max

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from fenaria.discord.models import Webhook

CONNECTED = EventKind(
    "campaign.discord_connected", "Public rolls and news of XP are now posted to Discord"
)
DISCONNECTED = EventKind("campaign.discord_disconnected", "Nothing more is posted to Discord")


@action(Who.REFEREE, Undo.NOBODY)
def connect(act: Act, address: str, language: str) -> None:
    """Only what happens from now on is posted."""
    Webhook.objects.filter(campaign=act.campaign).delete()
    latest = act.campaign.events.aggregate(id=Max("id"))["id"] or 0
    Webhook.objects.create(campaign=act.campaign, address=address, language=language, posted=latest)
    act.log_event(CONNECTED())


@action(Who.REFEREE, Undo.NOBODY, while_archived=True)
def disconnect(act: Act) -> None:
    if Webhook.objects.filter(campaign=act.campaign).delete()[0]:
        act.log_event(DISCONNECTED())
