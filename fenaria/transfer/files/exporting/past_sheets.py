"""A year of past sheets repeats a few builds and entries, which a file holds once."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from pydantic_core import from_json, to_json

from fenaria.transfer.files.exporting.rows import Json

DOCUMENTS = ("build", "state", "house", "entries")  # read as text, and parsed only if they differ


class PastSheets:
    def __init__(self) -> None:
        self.places: dict[bytes, int] = {}
        self.places_of = lru_cache(maxsize=8)(self._places_of)

    def changes(self, sheets: Iterable[Json]) -> Iterator[Json]:
        """One character's sheets, each with only the parts that differ from the one before."""
        before: Json = {}
        for sheet in sheets:
            changed = {name: part for name, part in sheet.items() if part != before.get(name)}
            for name in changed.keys() & DOCUMENTS:
                read = self.places_of if name == "entries" else from_json
                changed[name] = read(changed[name])
            yield changed
            before = sheet

    def entries(self) -> Iterator[Json]:
        """Each version of an entry that the sheets so far have used."""
        yield from map(from_json, self.places)

    def _places_of(self, stored: str) -> list[int]:
        used = (to_json({"kind": kind, "definition": entry}) for kind, entry in from_json(stored))
        return [self.places.setdefault(entry, len(self.places)) for entry in used]
