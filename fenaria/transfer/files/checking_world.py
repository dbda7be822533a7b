"""That a file's pages, pictures, plans and talk agree with the rest of it."""

from base64 import b64decode
from collections.abc import Collection, Mapping
from io import BytesIO

from PIL import Image

from campaigns.core.image_uploads import UNREADABLE
from campaigns.world.pictures.resizing import SIDES, is_plain_webp
from fenaria.transfer.files.faults import MISSING, check_known, faulty
from fenaria.transfer.files.records import AnyFile
from fenaria.transfer.files.world_records import PictureExport
from rules.messages import Message

Ids = Collection[str | None]


def check_world(file: AnyFile, seats: Ids, sessions: Ids) -> None:
    pictures: set[str | None] = {None}
    for n, picture in enumerate(file.pictures):
        check_known(f"pictures.{n}.author_id", [picture.author_id], seats)
        _check_images(f"pictures.{n}", picture)
        pictures.add(picture.id)
    parents = {}
    for n, page in enumerate(file.pages):
        check_known(f"pages.{n}.author_id", [page.author_id], seats)
        check_known(f"pages.{n}.picture_id", [page.picture_id], pictures)
        parents[page.id] = page.parent_id
    check_known("pages", parents.values(), pages := {None, *parents})
    depths_of(parents)
    for n, pin in enumerate(file.pins):
        check_known(f"pins.{n}.picture_id", [pin.picture_id], pictures)
        check_known(f"pins.{n}.page_id", [pin.page_id], pages)
        check_known(f"pins.{n}.author_id", [pin.author_id], seats)

    check_known("plan", (line.session_id for line in file.plan), sessions)
    for note in file.recap_notes:
        check_known("recap_notes", [note.session_id], sessions)
        check_known("recap_notes", [note.author_id], seats)
    check_known("talk", (message.author_id for message in file.talk), seats)


def depths_of(parents: Mapping[str, str | None]) -> dict[str | None, int]:
    """How many pages lie above each."""
    depths: dict[str | None, int] = {None: -1}
    for start in parents:
        path = [start]
        while path[-1] not in depths and (parent := parents[path[-1]]) not in depths:
            if parent is None or len(path) > len(parents):
                raise faulty("pages", Message("a page lies under itself"))
            path.append(parent)
        for page in reversed(path):
            depths[page] = depths[parents[page]] + 1
    return depths


def _check_images(where: str, picture: PictureExport) -> None:
    """Each is kept as it is, so it must be what this site makes: one picture and no metadata."""
    if "full" not in picture.images:
        raise faulty(f"{where}.images.full", MISSING)
    for size, written in picture.images.items():
        try:
            content = b64decode(written, validate=True)
            image = Image.open(BytesIO(content), formats=["WEBP"])
        except (OSError, ValueError, Image.DecompressionBombError):
            raise faulty(f"{where}.images.{size}", UNREADABLE) from None
        fits = image.size == (picture.width, picture.height) or size != "full"
        if not (fits and max(image.size) <= SIDES[size] and is_plain_webp(image, content)):
            raise faulty(f"{where}.images.{size}", Message("it is not as Fenária exported it"))
