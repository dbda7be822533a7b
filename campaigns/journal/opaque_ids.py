"""Actions and events are numbered in order, so a gap would tell a player that a secret was kept.

Pages and addresses therefore never hold those numbers, but these stand-ins for them.
"""

import hmac
import re

from django.conf import settings

TAG, NUMBER = 4, 7  # bytes
OPAQUE = f"[0-9a-f]{{{2 * (TAG + NUMBER)}}}"


def opaque(number: int) -> str:
    """The same each time: a keyed digest of the number, and the number masked by that digest."""
    tag = _digest(b"tag", number.to_bytes(NUMBER))[:TAG]
    return (tag + (number ^ _mask(tag)).to_bytes(NUMBER)).hex()


def number_of(text: str) -> int | None:
    """None for anything that `opaque` did not write."""
    if not re.fullmatch(OPAQUE, text):
        return None
    written = bytes.fromhex(text)
    number = int.from_bytes(written[TAG:]) ^ _mask(written[:TAG])
    return number if hmac.compare_digest(opaque(number), text) else None


def _mask(tag: bytes) -> int:
    return int.from_bytes(_digest(b"mask", tag)[:NUMBER])


def _digest(purpose: bytes, value: bytes) -> bytes:
    return hmac.digest(settings.SECRET_KEY.encode(), b"opaque " + purpose + value, "sha256")
