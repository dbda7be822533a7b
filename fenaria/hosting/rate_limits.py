"""Counting requests against a rate, in the database that every process shares."""

import ipaddress
import time

from django.db import connection
from django.http import HttpRequest

from fenaria.hosting.limits import Rate

# One statement, so that requests arriving at once are all counted. Both databases read it.
COUNT = """
    INSERT INTO hosting_tally AS tally (key, count, ends) VALUES (%(key)s, 1, %(ends)s)
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN tally.ends > %(now)s THEN tally.count + 1 ELSE 1 END,
        ends = CASE WHEN tally.ends > %(now)s THEN tally.ends ELSE %(ends)s END
    RETURNING count, ends
"""


def seconds_to_wait(request: HttpRequest, rate: Rate) -> int:
    """Count the request. The answer is 0 while it is within the rate."""
    who = request.user.pk if rate.per_user and request.user.is_authenticated else address(request)
    now = int(time.time())
    with connection.cursor() as cursor:
        cursor.execute(COUNT, {"key": f"{rate.name} {who}", "now": now, "ends": now + rate.seconds})
        count, ends = cursor.fetchone()
    return ends - now if count > rate.most else 0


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
