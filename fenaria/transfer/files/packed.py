import pickle
import weakref
import zlib
from collections.abc import Iterable, Iterator
from io import SEEK_END, BytesIO
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import Any

BATCH = 256 * 1024
IN_MEMORY = 8 * 1024 * 1024


class Packed:
    """A long list of plain values, compressed to about a hundredth of their size as objects.

    What is still large, as pictures are, goes to a temporary file. Only what `extend` pickled is
    ever unpickled.
    """

    def __init__(self, rows: Iterable[Any] = (), *, compress: bool = True) -> None:
        self.level = int(compress)
        self.file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self.file.close)
        self.batches: list[tuple[int, int]] = []  # where each starts, and its length
        self.last = BytesIO()
        self.length = self.size = 0  # the rows, and their bytes before they are compressed
        self.extend(rows)

    def extend(self, rows: Iterable[Any]) -> None:
        for row in rows:
            self.size += self.last.write(pickle.dumps(row))
            self.length += 1
            if self.last.tell() > BATCH:
                start = self.file.seek(0, SEEK_END)
                length = self.file.write(zlib.compress(self.last.getvalue(), self.level))
                self.batches.append((start, length))
                self.last = BytesIO()

    def __iter__(self) -> Iterator[Any]:
        for batch in chain((self._batch(*each) for each in self.batches), [self.last.getvalue()]):
            rows = BytesIO(batch)
            while rows.tell() < len(batch):
                yield pickle.load(rows)

    def __len__(self) -> int:
        return self.length

    def _batch(self, start: int, length: int) -> bytes:
        self.file.seek(start)
        return zlib.decompress(self.file.read(length))
