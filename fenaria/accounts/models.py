from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from campaigns.rows import new_id


class User(AbstractBaseUser):
    """A guest is a user with no email and no password."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    email = models.EmailField(blank=True)
    name = models.CharField(max_length=80, blank=True)
    language = models.CharField(max_length=8, blank=True)
    joined = models.DateTimeField(auto_now_add=True)

    USERNAME_FIELD = "id"

    objects = BaseUserManager["User"]()
