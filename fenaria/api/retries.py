"""A write through the API lands once for each key."""

import hashlib
from typing import Annotated

from django.http import HttpRequest
from ninja import Header

from campaigns.models import Member

RetryKey = Annotated[str, Header(alias="Idempotency-Key", min_length=1, max_length=200)]
OptionalRetryKey = Annotated[str | None, Header(alias="Idempotency-Key", max_length=200)]


def once(member: Member, request: HttpRequest, key: str | None) -> Member:
    if key:
        sent = ascii((request.user.pk, request.path, key))
        member.token = hashlib.sha256(sent.encode()).hexdigest()[:32]
    return member
