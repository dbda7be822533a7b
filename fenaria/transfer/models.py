from django.conf import settings
from django.db import models

from campaigns.rows import Row


class Upload(Row):
    """A file between its arrival and the go-ahead to import it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="uploads")
    kind = models.CharField(max_length=10)
    name = models.CharField(max_length=80)
    created = models.DateTimeField(auto_now_add=True)


class UploadPart(models.Model):
    """An upload is one zlib stream, in parts so that none of it need be in memory at once."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts")
    content = models.BinaryField()
