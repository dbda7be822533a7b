"""The one stylesheet and the one script that every page loads, joined from small source files.

To `staticfiles` they are two more files, so they are hashed, compressed and served like the rest.
What only a few pages need stays out of them, and is linked from those pages' `head` block.
"""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage
from rcssmin import cssmin
from rjsmin import jsmin

SOURCES = settings.ASSETS / "static"
STYLES = """
    base controls kit frame party prose characters builder play ledger library gear people imperial
    referee shown planning offline
"""
SCRIPTS = """
    elements notices panels terms emblems storage link copies typing drafts requests commands forms
    uploads taps leaving holding switching outbox dice live trays alerts shown search writing
    starting
"""
BUNDLES = {
    "css/site.css": [f"css/{name}.css" for name in STYLES.split()],
    "js/site.js": ["vendor/htmx/htmx.min.js", *(f"js/{name}.js" for name in SCRIPTS.split())],
}

writing = Lock()


def joined(bundle: str) -> str:
    texts = [(SOURCES / name).read_text(encoding="utf-8") for name in BUNDLES[bundle]]
    if bundle.endswith(".css"):
        return str(cssmin("\n".join(texts)))
    vendored, *ours = texts
    return f'"use strict";{vendored};\n' + str(jsmin("\n".join(ours)))


@cache
def files_of_every_page() -> list[str]:
    """The bundles, and the fonts and pictures that the stylesheet names."""
    named = re.findall(r'url\("\.\./([^"#?]+)', joined("css/site.css"))
    return [*BUNDLES, "icon.svg", "manifest.json", *sorted(set(named))]


@cache
def release() -> str:
    """Changes with any script or style, so that an open page can tell that it is of an old one."""
    paths = sorted([*SOURCES.glob("css/*.css"), *SOURCES.glob("js/*.js")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:8]


class BundleFinder(BaseFinder):
    """Writes a bundle into the data folder when it is asked for, if its sources have changed."""

    def __init__(self) -> None:
        self.storage = FileSystemStorage(settings.DATA_DIR / "bundles")

    def find(self, path: str, find_all: bool = False, **options: Any) -> Any:
        name = Path(path).as_posix()
        if name not in BUNDLES:
            return []
        return [self.write(name)] if find_all else self.write(name)

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, FileSystemStorage]]:
        for name in BUNDLES:
            self.write(name)
            yield name, self.storage

    def write(self, name: str) -> str:
        path, content = Path(self.storage.path(name)), joined(name).encode()
        with writing:
            if not path.exists() or path.read_bytes() != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        return str(path)
