"""A campaign's file is a zip: one JSON document, and the pictures that it names."""

from base64 import b64encode
from collections.abc import Iterator
from posixpath import basename, dirname, join

from fenaria.transfer.files import limits
from fenaria.transfer.zips import Zip
from rules.messages import Message, Refusal

DOCUMENT = "campaign.json"

NO_CAMPAIGN = Message("That zip file must hold exactly one {name}.", name=DOCUMENT)
NOTES = Message(
    "That zip holds notes. Start a campaign, and import them under Settings, Import and export."
)


class Archive:
    def __init__(self, zipped: Zip) -> None:
        self.zipped = zipped
        # A Mac unpacks a download, and zips it again inside a folder.
        found = [path for path in zipped.members if basename(path) == DOCUMENT]
        if len(found) != 1:
            has_notes = not found and any(path.endswith(".md") for path in zipped.members)
            raise Refusal(NOTES if has_notes else NO_CAMPAIGN, "file")
        self.folder = dirname(found[0])

    def document(self) -> Iterator[bytes]:
        return self.zipped.chunks(join(self.folder, DOCUMENT), limits.FILE_SIZE)

    def picture(self, name: str, largest: int) -> str:
        """In base64, as a document without a zip holds it."""
        return b64encode(self.zipped.read(join(self.folder, name), largest)).decode()
