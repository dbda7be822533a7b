"""A large picture unpacks to more than a whole server takes, so a subprocess decodes it."""

from pathlib import Path
from subprocess import CalledProcessError, SubprocessError

from django.http import HttpRequest

from campaigns.core.image_decoding import MOST_MEGAPIXELS, OVERSIZED
from campaigns.core.subprocesses import output_of
from rules.messages import Message, Refusal

MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 2**20
# A picture is never edited, only replaced, so a browser may keep what it fetched by its id.
IMMUTABLE = {"Cache-Control": "private, max-age=31536000, immutable"}

NO_PICTURE = Message("Choose a picture first.")
TOO_HEAVY = Message("Choose a picture of at most {n} MB.", n=MOST_MEGABYTES)
TOO_WIDE = Message("Choose a picture of at most {n} megapixels.", n=MOST_MEGAPIXELS)
UNREADABLE = Message(
    "That is not a picture that can be read. Choose a JPEG, HEIC, PNG, WebP, AVIF or GIF."
)


def uploaded_picture(request: HttpRequest) -> bytes:
    if "picture" not in request.FILES:
        raise Refusal(NO_PICTURE, "picture")
    upload: bytes = request.FILES.getlist("picture")[0].read(MOST_BYTES + 1)
    return upload


def process_image(program: str, options: bytes, upload: bytes) -> bytes:
    """What the program makes of a line of options followed by the picture."""
    if len(upload) > MOST_BYTES:
        raise Refusal(TOO_HEAVY, "picture")
    try:
        return output_of(Path(program), options + b"\n" + upload)
    except SubprocessError as error:
        oversized = isinstance(error, CalledProcessError) and error.returncode == OVERSIZED
        raise Refusal(TOO_WIDE if oversized else UNREADABLE, "picture") from None
