from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from campaigns.shared_reads import shared_until_changed


class Trouble(models.TextChoices):
    GONE = "gone", _("Discord no longer knows this webhook. Paste a new address.")
    UNREACHABLE = "unreachable", _("Discord cannot be reached. Posts wait, and are tried again.")
    REJECTED = "rejected", _("Discord refused the last post, which was skipped.")
    FORUM = (
        "forum",
        _(
            "That is a forum channel, which takes messages only inside a post. Use a text "
            "channel's webhook, or paste this one again with ?thread_id= and a post's ID at "
            "the end."
        ),
    )


class Webhook(models.Model):
    """The journal and the talk are the outbox: this row only remembers how far each is posted.

    It is never written through an action, so its address cannot reach the journal.
    """

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    address = models.CharField(max_length=300)
    language = models.CharField(max_length=8)
    posted = models.BigIntegerField(default=0)  # the id of the last event dealt with
    posts_talk = models.BooleanField(default=False)
    talk_posted = models.DateTimeField(default=timezone.now)  # the last message's time
    due = models.DateTimeField(default=timezone.now)  # no process may post before this
    failures = models.PositiveIntegerField(default=0)
    trouble = models.CharField(max_length=12, choices=Trouble, blank=True)


def trouble_at(campaign: Campaign) -> str:
    """What is wrong with the campaign's webhook, in words; nothing if all is well."""
    webhook = _webhook_of(campaign)
    return webhook.get_trouble_display() if webhook else ""


@shared_until_changed(Webhook)
def _webhook_of(campaign: Campaign) -> Webhook | None:
    return Webhook.objects.filter(campaign=campaign).only("trouble").first()
