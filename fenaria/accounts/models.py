from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models import Q

from campaigns.rows import new_id


class User(AbstractBaseUser):
    """A guest is a user with no email and no password."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    email = models.EmailField(blank=True)
    name = models.CharField(max_length=80, blank=True)
    language = models.CharField(max_length=8, blank=True)
    joined = models.DateTimeField(auto_now_add=True)
    link_digest = models.CharField(max_length=64, blank=True, db_index=True)  # of the sign-in link
    devices_stamp = models.CharField(max_length=16, blank=True)  # a new one ends every session
    # Came by a link while sign-ups were closed, and so may play but start no campaign.
    invited = models.BooleanField(default=False)

    USERNAME_FIELD = "id"

    objects = BaseUserManager["User"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["email"], condition=~Q(email=""), name="one_account")
        ]

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + self.devices_stamp

    def revoke_keys(self) -> None:
        """Whoever held a lost device or an old password may have made either kind."""
        self.link_digest = ""
        self.save(update_fields=["link_digest"])
        self.api_tokens.all().delete()

    @property
    def is_guest(self) -> bool:
        return not self.email
