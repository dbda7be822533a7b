from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models import Q

from campaigns.rows import new_id


class User(AbstractBaseUser):
    """A guest is a user with no email."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    email = models.EmailField(blank=True)
    email_verified = models.BooleanField(default=False)  # until then, mail it only resets
    name = models.CharField(max_length=80, blank=True)
    language = models.CharField(max_length=8, blank=True)
    joined = models.DateTimeField(auto_now_add=True)
    link_digest = models.CharField(max_length=64, blank=True, db_index=True)  # of the sign-in link
    recovery_digest = models.CharField(max_length=64, blank=True, db_index=True)
    recovery_saved = models.BooleanField(default=False)  # so the code is shown no more
    devices_stamp = models.CharField(max_length=16, blank=True)  # a new one ends every session
    # Came by a link while sign-ups were closed, and so may play but start no campaign.
    invited = models.BooleanField(default=False)
    admission_digest = models.CharField(max_length=64, blank=True)  # of the link that `admit` made
    # The latest guests who moved into it, whose browsers may still hold something unsent.
    guest_ids = models.JSONField(default=list, blank=True)

    USERNAME_FIELD = "id"

    objects = BaseUserManager["User"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["email"], condition=~Q(email=""), name="one_account")
        ]

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + self.devices_stamp

    def revoke_keys(self) -> None:
        """Whoever held a lost device or an old password may have made or seen any of them."""
        self.link_digest, self.recovery_digest, self.recovery_saved = "", "", False
        self.save(update_fields=["link_digest", "recovery_digest", "recovery_saved"])
        self.one_use_links.all().delete()
        self.api_tokens.all().delete()
        self.calendar_feeds.all().delete()

    @property
    def is_guest(self) -> bool:
        return not self.email

    @property
    def has_way_back(self) -> bool:
        """Whether a guest could get back in without this browser."""
        return bool(self.link_digest or self.recovery_saved)


class OneUseLink(models.Model):
    """Signs its user in or, if it has an email, confirms that the address is theirs."""

    digest = models.CharField(primary_key=True, max_length=64)
    user = models.ForeignKey(User, models.CASCADE, related_name="one_use_links")
    email = models.EmailField(blank=True)
    expires = models.DateTimeField()
