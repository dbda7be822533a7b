from django.db.models import Max
from django.utils import timezone

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from fenaria.discord.models import Webhook
from rules.messages import Message, Refusal

CONNECTED = EventKind(
    "campaign.discord_connected", "Public rolls and news of XP are now posted to Discord"
)
DISCONNECTED = EventKind("campaign.discord_disconnected", "Nothing more is posted to Discord")
TALK_ON = EventKind("campaign.discord_talk_on", "Public talk is now posted to Discord")
TALK_OFF = EventKind("campaign.discord_talk_off", "Talk is no longer posted to Discord")


@action(Who.REFEREE, Undo.NOBODY)
def connect(act: Act, address: str, language: str) -> None:
    """Only what happens from now on is posted."""
    Webhook.objects.filter(campaign=act.campaign).delete()
    latest = act.campaign.events.aggregate(id=Max("id"))["id"] or 0
    Webhook.objects.create(campaign=act.campaign, address=address, language=language, posted=latest)
    act.log_event(CONNECTED())


@action(Who.REFEREE, Undo.NOBODY)
def set_talk_posting(act: Act, *, posts_talk: bool) -> None:
    """What was said before it was turned on is never posted. Everyone is told of the change."""
    hook = Webhook.objects.filter(campaign=act.campaign)
    if not hook.exists():
        raise Refusal(Message("Connect a webhook first."))
    if hook.exclude(posts_talk=posts_talk).update(
        posts_talk=posts_talk, talk_posted=timezone.now()
    ):
        act.log_event(TALK_ON() if posts_talk else TALK_OFF())


@action(Who.REFEREE, Undo.NOBODY, while_read_only=True)
def disconnect(act: Act) -> None:
    if Webhook.objects.filter(campaign=act.campaign).delete()[0]:
        act.log_event(DISCONNECTED())
