from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.links import new_key
from fenaria.accounts.models import User


class CalendarFeed(models.Model):
    """Lists the planned sessions of its user's campaigns. Its key is kept, to be shown again."""

    user = models.ForeignKey(User, models.CASCADE, related_name="calendar_feeds", db_index=False)
    key = models.CharField(max_length=32, unique=True, default=new_key)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user"], name="one_feed_each")]

    def get_absolute_url(self) -> str:
        return reverse("calendar_feed", args=[self.key])


class MailReminders(models.Model):
    """A user's wish for reminders by mail, with their browser's zone and language at the time."""

    user = models.OneToOneField(User, models.CASCADE, related_name="mail_reminders")
    zone = models.CharField(max_length=64, blank=True)
    language = models.CharField(max_length=8)


class SentReminder(models.Model):
    """Of several server processes, the one that stores this row sends the reminder."""

    key = models.CharField(primary_key=True, max_length=100)
    sent = models.DateTimeField(default=timezone.now)
