from django.conf import settings
from django.db import models

from campaigns.rows import Row


class Upload(Row):
    """A file between its arrival and the go-ahead to import it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="uploads")
    kind = models.CharField(max_length=10)
    name = models.CharField(max_length=80)
    content = models.BinaryField()
    created = models.DateTimeField(auto_now_add=True)
