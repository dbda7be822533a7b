"""Holding a file while its preview is open."""

import zlib
from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from fenaria.transfer.models import Upload
from rules.messages import Message

KEPT_FOR = timedelta(days=1)
KEPT_EACH = 3

EXPIRED = Message("That upload is no longer here. Choose the file again.")


def hold(request: HttpRequest, kind: str, name: str, content: bytes) -> Upload:
    older = _own(request).order_by("-created").values_list("id", flat=True)[KEPT_EACH - 1 :]
    Upload.objects.filter(id__in=list(older)).only("id").delete()
    return Upload.objects.create(
        user_id=request.user.pk or "", kind=kind, name=name[:80], content=zlib.compress(content, 1)
    )


def held(request: HttpRequest, upload_id: str, *kinds: str) -> Upload | None:
    return _own(request).filter(id=upload_id, kind__in=kinds).first()


def content_of(upload: Upload) -> bytes:
    return zlib.decompress(upload.content)


def drop_expired() -> None:
    Upload.objects.filter(created__lt=timezone.now() - KEPT_FOR).only("id").delete()


def _own(request: HttpRequest) -> QuerySet[Upload]:
    return Upload.objects.filter(user_id=request.user.pk or "")
