import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.links import new_key
from campaigns.models import Campaign

CODE_DIGITS = 9
CODE_MINUTES = 10


def new_code() -> str:
    return str(secrets.randbelow(10**CODE_DIGITS)).zfill(CODE_DIGITS)


class TvLink(models.Model):
    """Not a `Row`: the journal must hold no key, and no undo may revive a revoked link."""

    key = models.CharField(primary_key=True, max_length=32, default=new_key)
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="tv_link")
    # Stands for the link for a few minutes, since a key is too long to type on a remote control.
    code = models.CharField(max_length=CODE_DIGITS, unique=True, default=new_code)
    code_expires = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("tv", args=[self.key])

    @property
    def has_code(self) -> bool:
        return self.code_expires > timezone.now()
