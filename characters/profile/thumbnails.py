"""Making a thumbnail of a picture: small, square, and with none of its metadata.

As a program, it reads standard input. A large picture unpacks to more than a whole server takes, so
an upload is decoded in a process of its own.
"""

import sys
from io import BytesIO

from pi_heif import register_heif_opener  # type: ignore[import-untyped]
from PIL import Image, ImageOps

SIDE = 320
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
MOST_MEGAPIXELS = 52  # a phone's "50 MP" photo has a little over 50
OVERSIZED = 3  # the exit status


def make_thumbnail(image: bytes) -> bytes:
    register_heif_opener()
    picture: Image.Image = Image.open(BytesIO(image), formats=FORMATS)
    picture.draft("RGB", (SIDE, SIDE))  # a phone's JPEG is never unpacked in full
    if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
        raise Image.DecompressionBombError
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode == "I;16":  # converting it directly would turn all but black into white
        picture = picture.point(lambda grey: grey / 256)
    if picture.mode != "RGB" or picture.has_transparency_data:
        picture = picture.convert("RGBA")
    # Faces are nearer the top of a tall picture than its middle.
    square = ImageOps.fit(picture, (SIDE, SIDE), centering=(0.5, 0.25))
    square.info.clear()
    encoded = BytesIO()
    square.save(encoded, "WEBP", quality=80)
    return encoded.getvalue()


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(make_thumbnail(sys.stdin.buffer.read()))
    except Image.DecompressionBombError:
        sys.exit(OVERSIZED)
