"""Re-encoding a picture in each size that is served.

As a program, it reads a line of options and then the picture from standard input.
"""

import struct
import sys
from typing import NamedTuple, Self

from PIL import Image

from campaigns.core.image_decoding import OVERSIZED, as_webp, open_image

SIDES = {"small": 320, "medium": 1280, "full": 4096}  # the longest, in pixels
EFFORT = 2  # of 6: more makes a large map wait, for a file that is little smaller
PICTURE_CHUNKS = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH")
HEADER = struct.Struct("!4I")


class Encoded(NamedTuple):
    """WebP in each size. One that would be no smaller than `full` is empty."""

    width: int
    height: int
    small: bytes
    medium: bytes
    full: bytes

    @property
    def size(self) -> int:
        return len(self.small) + len(self.medium) + len(self.full)

    def pack(self) -> bytes:
        header = HEADER.pack(self.width, self.height, len(self.small), len(self.medium))
        return header + self.small + self.medium + self.full

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        width, height, small, medium = HEADER.unpack_from(packed)
        rest, end = packed[HEADER.size :], small + medium
        return cls(width, height, rest[:small], rest[small:end], rest[end:])


def resize(content: bytes, *, exported: bool = False) -> Encoded:
    """An `exported` picture keeps its bytes if we could have made them, so that it never fades."""
    image = open_image(content, SIDES["full"])
    keep = exported and is_plain_webp(image, content)
    image.thumbnail((SIDES["full"],) * 2)
    (width, height), full = image.size, content if keep else as_webp(image, EFFORT)
    smaller = {}
    for size in ("medium", "small"):
        image.thumbnail((SIDES[size],) * 2)
        smaller[size] = as_webp(image, EFFORT) if image.size != (width, height) else b""
    return Encoded(width, height, smaller["small"], smaller["medium"], full)


def is_plain_webp(image: Image.Image, content: bytes) -> bool:
    """Whether it holds one still picture of a size that is kept, and nothing else."""
    if image.format != "WEBP" or max(image.size) > SIDES["full"]:
        return False
    at = len(b"RIFF....WEBP")
    while content[at : at + 4] in PICTURE_CHUNKS:
        length = int.from_bytes(content[at + 4 : at + 8], "little")
        at += 8 + length + length % 2
    return at == len(content)


if __name__ == "__main__":
    try:
        was_exported = sys.stdin.buffer.readline().strip() == b"exported"
        sys.stdout.buffer.write(resize(sys.stdin.buffer.read(), exported=was_exported).pack())
    except Image.DecompressionBombError:
        sys.exit(OVERSIZED)
