"""Addresses that carry a secret, and their QR codes."""

import hashlib
import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from markupsafe import Markup


def new_key() -> str:
    # Letters and digits only: chat apps drop a link's trailing "-" and read "_" as emphasis.
    return secrets.token_hex(16)


def digest(key: str) -> str:
    """What is stored of a key that must not be read back."""
    return hashlib.sha256(key.encode()).hexdigest()


@dataclass(frozen=True)
class Link:
    address: str

    @classmethod
    def to(cls, request: HttpRequest, path: str) -> "Link":
        site = settings.PUBLIC_URL
        return cls(site + path if site else request.build_absolute_uri(path))

    @property
    def local(self) -> bool:
        """Whether only this computer could open it."""
        return urlsplit(self.address).hostname in ("localhost", "127.0.0.1", "::1")

    @property
    def qr_code(self) -> Markup:
        return Markup(segno.make_qr(self.address).svg_inline(omitsize=True, light="#fff"))
