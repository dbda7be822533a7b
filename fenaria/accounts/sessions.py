"""Django's database sessions, read by a query that is built once, since every request runs it."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.queries import compiled


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        for stored, expires in _sessions(key) if key.isalnum() else ():
            if expires > timezone.now():
                return self.decode(stored)
        self._session_key = None  # a key that the browser made up is never adopted
        return {}


@compiled
def _sessions(key: str) -> QuerySet[Session, tuple[str, datetime]]:
    return Session.objects.filter(session_key=key).values_list("session_data", "expire_date")
