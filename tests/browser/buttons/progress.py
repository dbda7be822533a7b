"""What a walk has found and passed so far. Given a folder, the next run goes on from there."""

import pickle
from pathlib import Path

from django.db import connection


class Progress:
    def __init__(self, folder):
        self.folder = Path(folder, connection.vendor)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = self.folder / "passed.txt"
        self.log.touch()
        self.passed = set(self.log.read_text().splitlines())

    def buttons(self, find):
        kept = self.folder / "buttons.pickle"
        if kept.exists():
            return pickle.loads(kept.read_bytes())
        kept.write_bytes(pickle.dumps(found := find()))
        return found

    def note_passed(self, name):
        with self.log.open("a") as log:
            print(name, file=log)
