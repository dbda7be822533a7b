import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def secret_key(folder: Path) -> str:
    """The site's key, made on first use in a file that only its owner can read."""
    path = folder / "secret_key"
    if not path.exists():
        # Linked into place whole, so that processes starting at once agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(64))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text()


def replace_secret_key(folder: Path, key: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(key)
    Path(draft.name).replace(folder / "secret_key")
