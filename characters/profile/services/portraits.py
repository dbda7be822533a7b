"""Portraits. Only a thumbnail of the uploaded picture is kept."""

from base64 import b64decode, b64encode

from campaigns.core.image_uploads import UNREADABLE, process_image
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from characters.access import editable_character
from characters.models import Character
from characters.profile import thumbnails
from characters.profile.models import Portrait
from characters.profile.selectors import image_of
from rules.messages import Refusal

PORTRAIT_SET = EventKind("build.portrait_set", "{name} has a new portrait")
PORTRAIT_REMOVED = EventKind("build.portrait_removed", "{name}'s portrait was removed")


def thumbnail_of_upload(upload: bytes, crop: thumbnails.Crop = thumbnails.USUAL_CROP) -> bytes:
    return process_image(thumbnails.__file__, b"%d %d %d" % crop, upload)


def thumbnail_from_file(image: str) -> bytes:
    """A portrait from a file. It was checked to be small, so this process can decode it."""
    try:
        return thumbnails.make_thumbnail(b64decode(image))
    except (OSError, SyntaxError, ValueError):  # all three are Pillow's words for a broken file
        raise Refusal(UNREADABLE, "picture") from None


def attach_portrait(act: Act, character: Character, image: bytes | None) -> None:
    """Replace a saved character's portrait with a thumbnail, or with none."""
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
        attach_portrait(act, copy, image)


@action(Who.PLAYER)
def set_portrait(act: Act, character_id: str, image: bytes | None) -> None:
    character = editable_character(act.member, character_id)
    if image == image_of(character):
        return
    attach_portrait(act, character, image)
    kind = PORTRAIT_SET if image else PORTRAIT_REMOVED
    act.log_event(kind(name=character.title), subject=character.id)
