"""django-allauth's backend, with the query that every request runs built once."""

from allauth.account.auth_backends import AuthenticationBackend
from django.db.models import QuerySet

from campaigns.queries import compiled
from fenaria.accounts.models import User


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: str) -> User | None:
        return next(iter(_users(user_id)), None)


@compiled
def _users(user_id: str) -> QuerySet[User]:
    return User.objects.filter(id=user_id)
