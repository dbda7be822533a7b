"""Holding a file while its preview is open."""

import zlib
from collections.abc import Iterable, Iterator
from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from campaigns.models import Campaign, Member
from campaigns.quota import check_quota
from fenaria.accounts.guests import signed_in
from fenaria.transfer.models import Upload
from rules.messages import Message, Refusal

KEPT_FOR = timedelta(days=1)
KEPT_EACH = 3
PART = 256 * 1024  # a connection keeps a buffer as large as the most that it has ever carried
CHUNK = 4096  # compressed, and some twenty times that unpacked

EXPIRED = Message("That upload is no longer here. Choose the file again.")


def hold(request: HttpRequest, kind: str, name: str, chunks: Iterable[bytes]) -> Upload:
    """Store an upload.

    Each part is its own write, so that a large file keeps no other writer waiting.
    """
    older = _own(request).order_by("-created").values_list("id", flat=True)[KEPT_EACH - 1 :]
    _drop(older)
    check_quota(signed_in(request))
    upload = signed_in(request).uploads.create(kind=kind, name=name[:80])
    for content in _compressed(chunks):
        upload.parts.create(content=content)
    return upload


def _compressed(chunks: Iterable[bytes]) -> Iterator[bytes]:
    packer, part = zlib.compressobj(), b""
    for chunk in chunks:
        part += packer.compress(chunk)
        if len(part) >= PART:
            yield part
            part = b""
    yield part + packer.flush()


def held(request: HttpRequest, upload_id: str, *kinds: str) -> Upload | None:
    return _own(request).filter(id=upload_id, kind__in=kinds).first()


def chunks_of(upload: Upload) -> Iterator[bytes]:
    unpacker = zlib.decompressobj()
    for content in upload.parts.order_by("id").values_list("content", flat=True).iterator(1):
        for start in range(0, len(content), CHUNK):
            yield unpacker.decompress(content[start : start + CHUNK])
    if not unpacker.eof:
        raise Refusal(EXPIRED)


def drop_expired() -> None:
    expired = Upload.objects.filter(created__lt=timezone.now() - KEPT_FOR)
    _drop(expired.values_list("id", flat=True))


def unfinished_imports(upload_ids: Iterable[str]) -> QuerySet[Campaign]:
    """A campaign takes its upload's id, and its owner is seated last."""
    unseated = Member.objects.filter(is_owner=True, user=None)
    return Campaign.objects.filter(id__in=upload_ids, members__in=unseated)


def _drop(upload_ids: Iterable[str]) -> None:
    if ids := list(upload_ids):
        unfinished_imports(ids).delete()  # the server stopped halfway
        Upload.objects.filter(id__in=ids).delete()


def _own(request: HttpRequest) -> QuerySet[Upload]:
    return Upload.objects.filter(user_id=request.user.pk or "")
