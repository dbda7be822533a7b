"""Counting requests against a rate, in the database that every process shares."""

import ipaddress
import time
from datetime import timedelta

from django.db import connection
from django.http import HttpRequest
from django.utils import timezone

from campaigns.core.optional_writes import optional_write
from fenaria.hosting.limits import Rate
from fenaria.hosting.models import CachedValue, Tally

# One statement, so that requests arriving at once are all counted. Both databases read it.
# No window ends later than a new one would, though the clock was ahead when it began.
COUNT = """
    INSERT INTO hosting_tally AS tally (key, count, ends) VALUES (%(key)s, 1, %(ends)s)
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN tally.ends > %(now)s THEN tally.count + 1 ELSE 1 END,
        ends = CASE WHEN tally.ends > %(now)s AND tally.ends < %(ends)s
            THEN tally.ends ELSE %(ends)s END
"""
LONGEST_ACCOUNT_LIMIT = timedelta(hours=1, minutes=1)


def seconds_to_wait(request: HttpRequest, rate: Rate) -> int:
    """Count the request. The answer is 0 while it is within the rate."""
    who = request.user.pk if rate.per_user and request.user.is_authenticated else address(request)
    key, now = f"{rate.name} {who}", int(time.time())
    if request.method in ("GET", "HEAD"):
        with optional_write():
            count(key, now, rate)
    else:
        count(key, now, rate)
    spent = Tally.objects.filter(key=key, count__gt=rate.most, ends__gt=now).first()
    return min(spent.ends - now, rate.seconds) if spent else 0


def count(key: str, now: int, rate: Rate) -> None:
    with connection.cursor() as cursor:
        cursor.execute(COUNT, {"key": key, "now": now, "ends": now + rate.seconds})


def drop_future_counts() -> None:
    """allauth's counts of wrong passwords, from when the clock was ahead, would lock people out."""
    future = CachedValue.objects.filter(
        cache_key__contains="allauth:", expires__gt=timezone.now() + LONGEST_ACCOUNT_LIMIT
    )
    if future.exists():
        future.delete()


def address(request: HttpRequest) -> str:
    """The server has already put the client's address here, if a trusted proxy forwarded one."""
    try:
        client = ipaddress.ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(client, ipaddress.IPv4Address):
        return str(client)
    # One household holds a whole /64.
    return str(client.ipv4_mapped or ipaddress.IPv6Network((int(client), 64), strict=False))
