import os
import secrets
from pathlib import Path

from filelock import FileLock


def secret_key(folder: Path) -> str:
    """The site's key, made on first use in a file that only its owner can read."""
    path = folder / "secret_key"
    if not path.exists():
        with FileLock(folder / "secret_key.lock"):  # processes that start at once agree on one
            if not path.exists():
                replace_secret_key(folder, secrets.token_urlsafe(64))
    return path.read_text()


def replace_secret_key(folder: Path, key: str) -> None:
    draft = folder / "secret_key.new"
    draft.touch(mode=0o600)
    with draft.open("w") as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(folder / "secret_key")
