"""From untrusted bytes to a checked file, or to a refusal that names the fault."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, get_args

from pydantic import ValidationError

from fenaria.transfer import limits
from fenaria.transfer.files.checking import check, faulty
from fenaria.transfer.files.packed import Packed
from fenaria.transfer.files.records import FORMAT, VERSION, AnyFile, file_of
from fenaria.transfer.files.scanning import Malformed, Scanner
from rules.messages import Message, Refusal
from rules.records import Record, fault_in
from rules.registry import SYSTEMS

Outline = dict[str, "Outline"]

# The lists that are nearly all of a large file, and never in memory at once, with those in them.
LONG: Outline = {"characters": {"snapshots": {}}, "history": {}}
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
LARGEST = 2**53
NESTED = (dict, list, Packed)

NOT_OURS = Message("That is not a file that Fenária exported.")
TOO_DEEP = Message("The file is nested more than {n} deep.", n=limits.NESTING)


class LongPart(Sequence[Any]):
    """Records that stay packed, and are made one at a time whenever they are read."""

    def __init__(self, record: type[Record], rows: Packed, *within: str) -> None:
        self.record, self.rows, self.within = record, rows, within

    def __iter__(self) -> Iterator[Any]:
        for n, row in enumerate(self.rows):
            yield _validated(self.record, row, *self.within, str(n))

    def __getitem__(self, place: Any) -> Any:
        return next(islice(self, place, None))

    def __len__(self) -> int:
        return len(self.rows)


def parse(chunks: Iterable[bytes]) -> AnyFile:
    document = _decoded(iter(chunks))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(NOT_OURS, "file")
    if (version := document.get("version", VERSION)) != VERSION:
        message = Message(
            "The file is of version {theirs}, and this server reads version {ours}.",
            theirs=ascii(version)[:20],
            ours=VERSION,
        )
        raise Refusal(message, "file")
    _refuse_unstorable(document, depth=1)
    if (system := str(document.get("system"))) not in SYSTEMS:
        raise faulty("system", Message("this server has no such game"))
    file: AnyFile = _validated(file_of(system), document)
    check(file)
    return file


def _validated(record: type[Record], value: Any, *within: str) -> Any:
    """A record whose long parts are checked only as they are read."""
    long = {}
    if isinstance(value, dict):
        long = {
            name: LongPart(get_args(record.model_fields[name].annotation)[0], part, *within, name)
            for name, part in value.items()
            if isinstance(part, Packed)
        }
        value = {name: part for name, part in value.items() if name not in long}
    try:
        valid = record.model_validate(value)
    except ValidationError as error:
        where, why = fault_in(error)
        raise faulty(".".join(filter(None, [*within, where])), why) from None
    return valid.model_copy(update=long) if long else valid


def _decoded(chunks: Iterator[bytes]) -> Any:
    first = next(chunks, b"")
    encoding = json.detect_encoding(first)
    text = codecs.iterdecode(_counted(chain([first], chunks)), encoding, "surrogatepass")
    scanner = Scanner(text, json.JSONDecoder(object_pairs_hook=_each_key_once, parse_float=_number))
    try:
        document = _value(scanner, LONG)
        scanner.expect("")
        return document
    except RecursionError:
        raise Refusal(TOO_DEEP, "file") from None
    except Malformed as error:
        message = Message(
            "The file is cut short, or is not JSON: see line {line}, column {column}.",
            line=error.line,
            column=error.column,
        )
        raise Refusal(message, "file") from None
    except UnicodeDecodeError:
        raise Refusal(Message("The file is not JSON in UTF-8."), "file") from None
    except ValueError:  # a number of thousands of digits
        raise Refusal(NOT_OURS, "file") from None


def _value(scanner: Scanner, long: Outline) -> Any:
    if not long or scanner.peek() != "{":
        return scanner.value()
    pairs = []
    for name in scanner.names():
        if name in long and scanner.peek() == "[":
            pairs.append((name, Packed(_value(scanner, long[name]) for _ in scanner.items())))
        else:
            pairs.append((name, scanner.value()))
    return _each_key_once(pairs)


def _counted(chunks: Iterable[bytes]) -> Iterator[bytes]:
    values = 0
    for chunk in chunks:
        values += sum(map(chunk.count, (b",", b"[", b"{")))
        if values > limits.VALUES:
            raise Refusal(Message("The file holds more than {n} values.", n=limits.VALUES), "file")
        yield chunk


def _number(text: str) -> float:
    """In JSON, 5.0 is as whole a number as 5."""
    return int(number) if (number := float(text)).is_integer() else number


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(Message("The key {key} is given twice.", key=ascii(key[:60])), "file")
    return found


def _refuse_unstorable(value: Any, depth: int) -> None:
    """What Python reads as JSON, but a database or a page would not take."""
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            raise faulty(ascii(value[:60]), Message("it holds a character that is not text"))
    elif isinstance(value, NESTED):
        if depth > limits.NESTING:
            raise Refusal(TOO_DEEP, "file")
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            _refuse_unstorable(each, depth + 1)
    elif value is not None and not abs(value) < LARGEST:
        raise faulty(str(value)[:20], Message("no number here can be that"))
