"""Making a thumbnail of a picture: small, square, and with none of its metadata.

As a program, it reads a line with the crop's three numbers and then the picture from standard
input.
"""

import sys
from typing import NamedTuple

from PIL import Image

from campaigns.core.image_decoding import OVERSIZED, as_webp, open_image

SIDE = 320
MOST_ZOOM = 400


class Crop(NamedTuple):
    """Which square to keep, in percent. static/js/crop.js shows the same one."""

    across: int = 50
    down: int = 25  # faces are nearer the top of a tall picture than its middle
    zoom: int = 100

    def box(self, width: int, height: int) -> tuple[float, float, float, float]:
        side = min(width, height) * 100 / self.zoom
        left, top = (width - side) * self.across / 100, (height - side) * self.down / 100
        return left, top, min(left + side, width), min(top + side, height)


USUAL_CROP = Crop()


def make_thumbnail(image: bytes, crop: Crop = USUAL_CROP) -> bytes:
    picture = open_image(image, SIDE * crop.zoom // 100)
    return as_webp(picture.resize((SIDE, SIDE), box=crop.box(*picture.size)))


if __name__ == "__main__":
    try:
        asked = Crop(*map(int, sys.stdin.buffer.readline().split()))
        sys.stdout.buffer.write(make_thumbnail(sys.stdin.buffer.read(), asked))
    except Image.DecompressionBombError:
        sys.exit(OVERSIZED)
