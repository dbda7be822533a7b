from collections.abc import Iterable
from tempfile import TemporaryFile

from django.http import FileResponse
from django.utils.text import slugify

BLOCK = 256 * 1024


def download(pieces: Iterable[bytes], content_type: str, name: str, ending: str) -> FileResponse:
    """Written out first, so that no query or lock waits on the client's connection."""
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    file.writelines(pieces)
    file.seek(0)
    filename = f"{slugify(name) or 'fenaria'}.{ending}"
    response = FileResponse(file, content_type=content_type, as_attachment=True, filename=filename)
    response.block_size = BLOCK
    return response
