"""Holding a file while its preview is open."""

import zlib
from collections.abc import Iterable, Iterator
from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from fenaria.transfer.models import Upload
from rules.messages import Message

KEPT_FOR = timedelta(days=1)
KEPT_EACH = 3
CHUNK = 4096  # compressed, and some twenty times that unpacked

EXPIRED = Message("That upload is no longer here. Choose the file again.")


def hold(request: HttpRequest, kind: str, name: str, chunks: Iterable[bytes]) -> Upload:
    older = _own(request).order_by("-created").values_list("id", flat=True)[KEPT_EACH - 1 :]
    Upload.objects.filter(id__in=list(older)).only("id").delete()
    packer = zlib.compressobj()
    content = b"".join(map(packer.compress, chunks)) + packer.flush()
    user_id = request.user.pk or ""
    return Upload.objects.create(user_id=user_id, kind=kind, name=name[:80], content=content)


def held(request: HttpRequest, upload_id: str, *kinds: str) -> Upload | None:
    return _own(request).filter(id=upload_id, kind__in=kinds).first()


def chunks_of(upload: Upload) -> Iterator[bytes]:
    unpacker, content = zlib.decompressobj(), upload.content
    for start in range(0, len(content), CHUNK):
        yield unpacker.decompress(content[start : start + CHUNK])


def drop_expired() -> None:
    Upload.objects.filter(created__lt=timezone.now() - KEPT_FOR).only("id").delete()


def _own(request: HttpRequest) -> QuerySet[Upload]:
    return Upload.objects.filter(user_id=request.user.pk or "")
