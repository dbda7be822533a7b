import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, OperationalError
from django.utils import timezone

from campaigns.core.optional_writes import without_waiting_for_the_disk
from fenaria.receipts.models import Receipt

KEPT_FOR = timedelta(days=30)  # as long as a browser keeps a command
LONGEST_WAIT, PAUSE = timedelta(seconds=5), timedelta(milliseconds=50)


def claim(token: str) -> Receipt:
    """The token's first result or, if the write is this caller's to do, a receipt with no address.

    A repeat waits for a write that is under way. After `LONGEST_WAIT` that one has crashed or is a
    long action, and the journal's own check of the token keeps it from landing twice.
    """
    with suppress(IntegrityError), without_waiting_for_the_disk():
        return Receipt.objects.create(token=token)
    for _ in range(LONGEST_WAIT // PAUSE):
        receipt, created = Receipt.objects.get_or_create(token=token)
        if created or receipt.address or receipt.created < timezone.now() - LONGEST_WAIT:
            break
        time.sleep(PAUSE.total_seconds())
    return receipt


def complete(token: str, result: dict[str, Any]) -> None:
    """For a write whose token is in the journal, which answers a repeat if this fails."""
    with suppress(OperationalError), without_waiting_for_the_disk():
        Receipt.objects.filter(token=token, address="").update(**result)


def drop_expired() -> None:
    Receipt.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()
