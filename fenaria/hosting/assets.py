"""Hashed and compressed static files, collected into the data folder once for each version."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command

from fenaria.hosting.locks import schema_lock


def collect() -> None:
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    with schema_lock():  # processes that start at once may share the folder
        current = fingerprint()
        if not stamp.exists() or stamp.read_text() != current:
            call_command("collectstatic", verbosity=0, interactive=False, clear=True)
            stamp.write_text(current)


def fingerprint() -> str:
    found = (each for finder in finders.get_finders() for each in finder.list([]))
    digest = hashlib.sha256()
    for name, path in sorted((name, storage.path(name)) for name, storage in found):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()
