from django.db import models

from campaigns.models import Campaign


class Tally(models.Model):
    """How often one person or address has used a limited page, until the window `ends`."""

    key = models.CharField(primary_key=True, max_length=120)
    count = models.IntegerField()
    ends = models.BigIntegerField()  # seconds since the epoch


class CachedValue(models.Model):
    """The table of Django's database cache, declared so that `migrate` alone makes it."""

    cache_key = models.CharField(primary_key=True, max_length=255)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)


class Seal(models.Model):
    """A digest of a demo as it was made. While the two agree, nothing in it is anyone's work."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    digest = models.CharField(max_length=64)
