from django.conf import settings
from django.db import models

from campaigns.rows import new_id


class Token(models.Model):
    """Acts as its user, with that user's role in each campaign. Only its digest is kept."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    writes = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)
