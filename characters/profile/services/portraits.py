"""Portraits. Whatever is uploaded is drawn again, and only that is kept."""

from base64 import b64decode, b64encode
from pathlib import Path
from subprocess import CalledProcessError, SubprocessError

from campaigns.core.subprocesses import output_of
from campaigns.journal.actions import Act, action
from characters.access import editable_character
from characters.models import Character
from characters.profile import thumbnails
from characters.profile.models import Portrait
from characters.profile.selectors import image_of
from rules.messages import Message, Refusal

MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 2**20

TOO_HEAVY = Message("Choose a picture of at most {n} MB.", n=MOST_MEGABYTES)
TOO_WIDE = Message("Choose a picture of at most {n} megapixels.", n=thumbnails.MOST_MEGAPIXELS)
UNREADABLE = Message("That is not a picture that can be read. Choose a JPEG, PNG, WebP or GIF.")


def shrunk(upload: bytes) -> bytes:
    if len(upload) > MOST_BYTES:
        raise Refusal(TOO_HEAVY, "picture")
    try:
        return output_of(Path(thumbnails.__file__), upload)
    except SubprocessError as error:
        oversized = (
            isinstance(error, CalledProcessError) and error.returncode == thumbnails.OVERSIZED
        )
        raise Refusal(TOO_WIDE if oversized else UNREADABLE, "picture") from None


def unfiled(image: str) -> bytes:
    """A portrait from a file. It was checked to be small, so this process can draw it."""
    try:
        return thumbnails.redrawn(b64decode(image))
    except (OSError, SyntaxError, ValueError):  # all three are Pillow's words for a broken file
        raise Refusal(UNREADABLE, "picture") from None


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
    character = editable_character(act.member, character_id)
    if image == image_of(character):
        return
    attach(act, character, image)
    if image:
        message = Message("{name} has a new portrait", name=character.title)
    else:
        message = Message("{name}'s portrait was removed", name=character.title)
    act.log_event("build", message, subject=character.id)
