"""Reading JSON as it arrives. `json` parses each value; this steps from one to the next.

Read whole, a large campaign takes 600 MB. ijson streams, but it turns a broken escape into another
character without a word, and cannot say on which line a fault is.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

SPACE = re.compile(r"[ \t\n\r]*")
ENDED = re.compile(r"[ \t\n\r]*[,:\]}]")  # until then, "1" may be the start of "1.5"


class Malformed(Exception):
    def __init__(self, line: int, column: int) -> None:
        self.line, self.column = line, column


class Scanner:
    def __init__(self, pieces: Iterator[str], decoder: json.JSONDecoder) -> None:
        self.pieces, self.decoder = pieces, decoder
        self.text, self.at = "", 0
        self.line, self.column = 1, 1  # of the start of `text`

    def peek(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while True:
            self.at = SPACE.match(self.text, self.at).end()  # type: ignore[union-attr]
            if self.at < len(self.text) or not self._read_on():
                return self.text[self.at : self.at + 1]

    def expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise Malformed(*self._place(self.at))
        self.at += len(mark)

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self.decoder.raw_decode(self.text, self.at)
            except json.JSONDecodeError as error:
                if not self._read_on():
                    raise Malformed(*self._place(error.pos)) from None
            else:
                if ENDED.match(self.text, end) or not self._read_on():
                    self.at = end
                    return value

    def items(self) -> Iterator[None]:
        """A step for each value of the array that comes next. After each, the caller reads it."""
        return self._steps("[", "]")

    def names(self) -> Iterator[str]:
        """The keys of the object that comes next. After each, the caller reads a value."""
        for _ in self._steps("{", "}"):
            if self.peek() != '"':
                raise Malformed(*self._place(self.at))
            key = self.value()
            self.expect(":")
            yield key

    def _steps(self, opening: str, closing: str) -> Iterator[None]:
        self.expect(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self.expect(",")
                yield
        self.expect(closing)

    def _read_on(self) -> bool:
        """At least double what is left, so that a long value is parsed only a few times."""
        left, more = self.text[self.at :], ""
        while len(more) <= len(left) and (piece := next(self.pieces, "")):
            more += piece
        if more:
            self.line, self.column = self._place(self.at)
            self.text, self.at = left + more, 0
        return bool(more)

    def _place(self, at: int) -> tuple[int, int]:
        if lines := self.text.count("\n", 0, at):
            return self.line + lines, at - self.text.rfind("\n", 0, at)
        return self.line, self.column + at
