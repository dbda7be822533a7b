"""The links that belong to a user. Each is stored as a digest, and cannot be read back."""

from datetime import timedelta

from allauth.account.forms import default_token_generator
from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from campaigns.links import digest, new_key
from fenaria.accounts.models import OneUseLink, User

ONE_USE_LIFE = timedelta(days=3)


def sign_in_link(user: User) -> str:
    """The path of a new lasting link, in place of any earlier one."""
    key = new_key()
    user.link_digest = digest(key)
    user.save(update_fields=["link_digest"])
    return reverse("use_sign_in_link", args=[key])


def revoke_sign_in_link(user: User) -> None:
    user.link_digest = ""
    user.save(update_fields=["link_digest"])


def one_use_link(user: User, email: str = "") -> str:
    """The path of a link that signs the user in or, given an address, confirms it."""
    key = new_key()
    user.one_use_links.create(
        digest=digest(key), email=email, expires=timezone.now() + ONE_USE_LIFE
    )
    return reverse("confirm_email" if email else "use_sign_in_link", args=[key])


def find_one_use_link(key: str) -> OneUseLink | None:
    links = OneUseLink.objects.select_related("user").filter(expires__gt=timezone.now())
    return links.filter(digest=digest(key)).first()


def password_link(user: User, *, admits: bool = False) -> str:
    """The path at which the user chooses a password. With `admits`, that also admits them."""
    key = default_token_generator.make_token(user)
    if admits:
        User.objects.filter(id=user.id).update(admission_digest=digest(key))
    return reverse("account_reset_password_from_key", args=[user.id, key])


def printed(path: str) -> str:
    """A link's address for the command line, which has no request to learn the site's from."""
    return (settings.PUBLIC_URL or "http://127.0.0.1:8000") + path
