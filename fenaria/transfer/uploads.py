"""Holding a file while its preview is open."""

import zlib
from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import count

from django.db import connection
from django.db.models import BinaryField, QuerySet
from django.db.models.functions import Substr
from django.http import HttpRequest
from django.utils import timezone

from campaigns.writing import insert
from fenaria.transfer.models import Upload
from rules.messages import Message, Refusal

KEPT_FOR = timedelta(days=1)
KEPT_EACH = 3
FETCHED = 256 * 1024  # a connection keeps a buffer as large as the most that it has ever carried
CHUNK = 4096  # compressed, and some twenty times that unpacked

EXPIRED = Message("That upload is no longer here. Choose the file again.")


def hold(request: HttpRequest, kind: str, name: str, chunks: Iterable[bytes]) -> Upload:
    older = _own(request).order_by("-created").values_list("id", flat=True)[KEPT_EACH - 1 :]
    Upload.objects.filter(id__in=list(older)).only("id").delete()
    packer = zlib.compressobj()
    content = b"".join(map(packer.compress, chunks)) + packer.flush()
    upload = Upload(user_id=request.user.pk or "", kind=kind, name=name[:80], content=content)
    insert([upload])  # as bytes, where `save` would spell them out in hexadecimal
    if len(content) > FETCHED:
        connection.close_at = 0  # it is replaced after this request, and its buffer freed
    return upload


def held(request: HttpRequest, upload_id: str, *kinds: str) -> Upload | None:
    return _own(request).filter(id=upload_id, kind__in=kinds).defer("content").first()


def chunks_of(upload: Upload) -> Iterator[bytes]:
    unpacker, row = zlib.decompressobj(), Upload.objects.filter(id=upload.id)
    for place in count(1, FETCHED):
        part = Substr("content", place, FETCHED, output_field=BinaryField())
        content = row.values_list(part, flat=True).first()
        if content is None:
            raise Refusal(EXPIRED)
        for start in range(0, len(content), CHUNK):
            yield unpacker.decompress(content[start : start + CHUNK])
        if len(content) < FETCHED:
            return


def drop_expired() -> None:
    Upload.objects.filter(created__lt=timezone.now() - KEPT_FOR).only("id").delete()


def _own(request: HttpRequest) -> QuerySet[Upload]:
    return Upload.objects.filter(user_id=request.user.pk or "")
