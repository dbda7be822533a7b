from django.db import models

from campaigns.links import new_key
from campaigns.models import Member
from campaigns.rows import Row
from characters.models import Character


class Portrait(Row):
    """Never edited, only replaced, so that browsers may keep what they fetched by its id."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    image = models.TextField()  # WebP in base64, so that the journal can bring it back


class ShareLink(models.Model):
    """Not a `Row`: the journal must hold no token, and no undo may revive a revoked link."""

    token = models.CharField(primary_key=True, max_length=32, default=new_key)
    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    maker = models.ForeignKey(Member, models.CASCADE, related_name="+")

    @property
    def works(self) -> bool:
        """Somebody who has left, or has lost the character, cannot go on watching it."""
        return self.maker.user_id is not None and self.character.answers_to(self.maker)
