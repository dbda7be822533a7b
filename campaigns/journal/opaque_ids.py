"""Actions and events are numbered in order, so a gap would tell a player that a secret was kept.

Pages and addresses therefore never hold those numbers, but these stand-ins for them. Each series
has its own, or an action's could be used to measure the gap between two events.
"""

import hmac
import re
from typing import Literal

from django.conf import settings

TAG, NUMBER = 4, 7  # bytes
OPAQUE = f"[0-9a-f]{{{2 * (TAG + NUMBER)}}}"

Series = Literal["action", "event"]


def opaque(number: int, series: Series = "action") -> str:
    """The same each time: a keyed digest of the number, and the number masked by that digest."""
    tag = _digest(series, number.to_bytes(NUMBER))[:TAG]
    return (tag + (number ^ _mask(tag)).to_bytes(NUMBER)).hex()


def number_of(text: str, series: Series = "action") -> int | None:
    """None for anything that `opaque` did not write."""
    if not re.fullmatch(OPAQUE, text):
        return None
    written = bytes.fromhex(text)
    number = int.from_bytes(written[TAG:]) ^ _mask(written[:TAG])
    return number if hmac.compare_digest(opaque(number, series), text) else None


def _mask(tag: bytes) -> int:
    return int.from_bytes(_digest("mask", tag)[:NUMBER])


def _digest(purpose: str, value: bytes) -> bytes:
    return hmac.digest(settings.SECRET_KEY.encode(), f"opaque {purpose}".encode() + value, "sha256")
