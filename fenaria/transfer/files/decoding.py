"""From untrusted bytes to plain JSON values, with the long lists packed."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from fenaria.transfer.files import limits
from fenaria.transfer.files.faults import faulty
from fenaria.transfer.files.packed import Packed
from fenaria.transfer.files.scanning import Malformed, Scanner
from rules.messages import Message, Refusal

Outline = dict[str, "Outline"]

# The lists that are nearly all of a large file, and never in memory at once, with those in them.
LISTS = "entries history pages pictures pins plan recap_notes sessions talk"
LONG: Outline = {"characters": {"snapshots": {}}, **{name: {} for name in LISTS.split()}}
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
LARGEST = 2**53

NOT_OURS = Message("That is not a file that Fenária exported.")
TOO_DEEP = Message("The file is nested more than {n} deep.", n=limits.NESTING)


class Decoder:
    """It counts the bytes and values that are in memory, which leaves out the rows once packed."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.size = self.values = 0
        first = next(chunks, b"")
        counted = self._counted(chain([first], chunks))
        text = codecs.iterdecode(counted, json.detect_encoding(first), "surrogatepass")
        strict = json.JSONDecoder(object_pairs_hook=_each_key_once, parse_float=_number)
        self.scanner = Scanner(text, strict)

    def read(self, long: Outline, depth: int = 1) -> Any:
        scanner = self.scanner
        if not long or scanner.peek() != "{":
            _refuse_unstorable(value := scanner.value(), depth)
            return value
        pairs = []
        for name in scanner.names():
            _refuse_unstorable(name, depth)
            if name in long and scanner.peek() == "[":
                pairs.append((name, Packed(self._rows(long[name], depth + 2))))
            else:
                pairs.append((name, self.read({}, depth + 1)))
        return _each_key_once(pairs)

    def _rows(self, long: Outline, depth: int) -> Iterator[Any]:
        before = self.size, self.values
        for _ in self.scanner.items():
            yield self.read(long, depth)
            self.size, self.values = before

    def _counted(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self.size += len(chunk)
            self.values += sum(map(chunk.count, (b",", b"[", b"{")))
            if self.size > limits.PART_SIZE or self.values > limits.PART_VALUES:
                message = Message(
                    "One part of the file holds more than {n} values or {size} MB.",
                    n=limits.PART_VALUES,
                    size=limits.PART_SIZE // limits.MB,
                )
                raise Refusal(message, "file")
            yield chunk


def decode(chunks: Iterator[bytes]) -> Any:
    decoder = Decoder(chunks)
    try:
        document = decoder.read(LONG)
        decoder.scanner.expect("")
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
    elif isinstance(value, dict | list):
        if depth > limits.NESTING:
            raise Refusal(TOO_DEEP, "file")
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            _refuse_unstorable(each, depth + 1)
    elif value is not None and not abs(value) < LARGEST:
        raise faulty(str(value)[:20], Message("no number here can be that"))
