from datetime import UTC, datetime

from django.db import models

from fenaria.accounts.models import User

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class InboxMark(models.Model):
    """The inbox is read from the journal and the talk, so this is all that it stores."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="inbox_mark")
    read = models.BigIntegerField(default=0)  # the id of the newest event marked as read
    heard = models.DateTimeField(default=EPOCH)  # when the newest such whisper was sent
