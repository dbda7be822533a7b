"""Opening a picture that somebody sent. It imports no Django, since subprocesses run it."""

from io import BytesIO

from pi_heif import register_heif_opener  # type: ignore[import-untyped]
from PIL import Image, ImageOps

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
MOST_MEGAPIXELS = 52  # a phone's "50 MP" photo has a little over 50
OVERSIZED = 3  # the exit status


def open_image(content: bytes, needed: int) -> Image.Image:
    """The right way up, in RGB or RGBA. `needed` is the longest side that will be kept."""
    register_heif_opener()
    image: Image.Image = Image.open(BytesIO(content), formats=FORMATS)
    image.draft("RGB", (needed, needed))  # a phone's JPEG is unpacked only as far as needed
    if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
        raise Image.DecompressionBombError
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":  # converting it directly would turn all but black into white
        image = image.point(lambda grey: grey / 256)
    if image.mode != "RGBA" and (image.mode != "RGB" or image.has_transparency_data):
        image = image.convert("RGBA")
    return image


def as_webp(image: Image.Image, effort: int = 4) -> bytes:
    """The image as WebP, with none of its metadata."""
    image.info.clear()
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=80, method=effort)
    return encoded.getvalue()
