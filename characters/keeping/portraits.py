"""Portraits: whatever is uploaded is drawn again, small and square, with none of its metadata."""

from base64 import b64decode, b64encode
from io import BytesIO

from PIL import Image, ImageOps

from campaigns.journal.actions import Act, action
from characters.access import controlled
from characters.keeping.models import Portrait
from characters.models import Character
from rules.messages import Message, Refusal

SIDE = 320
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_MEGAPIXELS = 25

TOO_HEAVY = Message("Choose a picture of at most {n} MB.", n=MOST_MEGABYTES)
TOO_WIDE = Message("Choose a picture of at most {n} megapixels.", n=MOST_MEGAPIXELS)
UNREADABLE = Message("That is not a picture that can be read. Choose a JPEG, PNG, WebP or GIF.")


def shrunk(upload: bytes) -> bytes:
    if len(upload) > MOST_BYTES:
        raise Refusal(TOO_HEAVY, "picture")
    try:
        picture = Image.open(BytesIO(upload), formats=FORMATS)
        picture.draft("RGB", (SIDE, SIDE))  # a phone's JPEG is never unpacked in full
        if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
            raise Refusal(TOO_WIDE, "picture")
        ImageOps.exif_transpose(picture, in_place=True)
        # Faces are nearer the top of a tall picture than its middle.
        square = ImageOps.fit(picture.convert("RGBA"), (SIDE, SIDE), centering=(0.5, 0.25))
    except Image.DecompressionBombError:
        raise Refusal(TOO_WIDE, "picture") from None
    except (OSError, SyntaxError, ValueError):  # all three are Pillow's words for a broken file
        raise Refusal(UNREADABLE, "picture") from None
    square.info.clear()
    encoded = BytesIO()
    square.save(encoded, "WEBP", quality=80)
    return encoded.getvalue()


def image_of(character: Character) -> bytes | None:
    if not character.portrait:
        return None
    row = Portrait.objects.filter(id=character.portrait, character_id=character.id).first()
    return b64decode(row.image) if row else None


def attach(act: Act, character: Character, image: bytes | None) -> None:
    """Replace a saved character's portrait with a `shrunk` image, or with none."""
    for old in Portrait.objects.filter(character=character):
        act.delete(old)
    character.portrait = ""
    if image:
        new = Portrait(character=character, image=b64encode(image).decode())
        act.save(new)
        character.portrait = new.id
    act.save(character)


def copy_portrait(act: Act, original: Character, copy: Character) -> None:
    if image := image_of(original):
        attach(act, copy, image)


@action()
def set_portrait(act: Act, character_id: str, image: bytes | None) -> None:
    character = controlled(act.member, character_id)
    if image == image_of(character):
        return
    attach(act, character, image)
    if image:
        message = Message("{name} has a new portrait", name=character.title)
    else:
        message = Message("{name}'s portrait was removed", name=character.title)
    act.tell("build", message, subject=character.id)
