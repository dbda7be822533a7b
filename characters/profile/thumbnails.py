"""Drawing a picture again: small, square, and with none of its metadata.

As a program, it reads standard input. A large picture unpacks to more than a whole server takes, so
an upload is drawn in a process of its own.
"""

import sys
from io import BytesIO

from PIL import Image, ImageOps

SIDE = 320
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MOST_MEGAPIXELS = 25
OVERSIZED = 3  # the exit status


def redrawn(image: bytes) -> bytes:
    picture = Image.open(BytesIO(image), formats=FORMATS)
    picture.draft("RGB", (SIDE, SIDE))  # a phone's JPEG is never unpacked in full
    if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
        raise Image.DecompressionBombError
    ImageOps.exif_transpose(picture, in_place=True)
    # Faces are nearer the top of a tall picture than its middle.
    square = ImageOps.fit(picture.convert("RGBA"), (SIDE, SIDE), centering=(0.5, 0.25))
    square.info.clear()
    encoded = BytesIO()
    square.save(encoded, "WEBP", quality=80)
    return encoded.getvalue()


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(redrawn(sys.stdin.buffer.read()))
    except Image.DecompressionBombError:
        sys.exit(OVERSIZED)
