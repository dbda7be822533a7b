import pickle
import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain
from typing import Any

BATCH = 256 * 1024


class Packed:
    """A long list of plain values, compressed to about a hundredth of their size as objects.

    Only what `extend` pickled is ever unpickled.
    """

    def __init__(self, rows: Iterable[Any] = ()) -> None:
        self.batches: list[bytes] = []
        self.last = BytesIO()
        self.length = self.size = 0  # the rows, and their bytes before they are compressed
        self.extend(rows)

    def extend(self, rows: Iterable[Any]) -> None:
        for row in rows:
            self.size += self.last.write(pickle.dumps(row))
            self.length += 1
            if self.last.tell() > BATCH:
                self.batches.append(zlib.compress(self.last.getvalue(), 1))
                self.last = BytesIO()

    def __iter__(self) -> Iterator[Any]:
        for batch in chain(map(zlib.decompress, self.batches), [self.last.getvalue()]):
            rows = BytesIO(batch)
            while rows.tell() < len(batch):
                yield pickle.load(rows)

    def __len__(self) -> int:
        return self.length
