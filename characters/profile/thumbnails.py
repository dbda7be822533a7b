"""Making a thumbnail of a picture: small, square, and with none of its metadata.

As a program, it reads a line with the crop's three numbers and then the picture from standard
input. A large picture unpacks to more than a whole server takes, so an upload is decoded in
a process of its own.
"""

import sys
from io import BytesIO
from typing import NamedTuple

from pi_heif import register_heif_opener  # type: ignore[import-untyped]
from PIL import Image, ImageOps

SIDE = 320
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
MOST_MEGAPIXELS = 52  # a phone's "50 MP" photo has a little over 50
OVERSIZED = 3  # the exit status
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
    register_heif_opener()
    picture: Image.Image = Image.open(BytesIO(image), formats=FORMATS)
    needed = SIDE * crop.zoom // 100
    picture.draft("RGB", (needed, needed))  # a phone's JPEG is never unpacked in full
    if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
        raise Image.DecompressionBombError
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode == "I;16":  # converting it directly would turn all but black into white
        picture = picture.point(lambda grey: grey / 256)
    if picture.mode != "RGB" or picture.has_transparency_data:
        picture = picture.convert("RGBA")
    square = picture.resize((SIDE, SIDE), box=crop.box(*picture.size))
    square.info.clear()
    encoded = BytesIO()
    square.save(encoded, "WEBP", quality=80)
    return encoded.getvalue()


if __name__ == "__main__":
    try:
        asked = Crop(*map(int, sys.stdin.buffer.readline().split()))
        sys.stdout.buffer.write(make_thumbnail(sys.stdin.buffer.read(), asked))
    except Image.DecompressionBombError:
        sys.exit(OVERSIZED)
