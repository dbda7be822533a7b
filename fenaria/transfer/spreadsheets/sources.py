"""From a file, or pasted text, to tabs of cells."""

import csv
import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from itertools import islice
from pathlib import Path
from subprocess import SubprocessError
from typing import IO
from zipfile import BadZipFile, ZipFile

import chardet
from clevercsv.detect_pattern import pattern_score
from clevercsv.dialect import SimpleDialect

from campaigns.core.subprocesses import output_of
from fenaria.transfer import limits
from fenaria.transfer.spreadsheets.cells import Cell, Tabs
from fenaria.transfer.spreadsheets.questions import Questions
from rules.messages import Message, Refusal

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman")
# How near to the best score chardet's second choice must come to be asked about. Far more files
# come from Windows than from an old Mac, so that one gets the wider margin.
CLOSE_SECOND = {"Windows-1252": 0.85, "MacRoman": 0.95}
FEW_WORDS = 3  # with accents: too few for any margin between the scores to be trusted
# What a text shows under the wrong one of the two: a rare sign, or an accented capital in a word.
MISREAD = re.compile(r"[^\x00-\x7fáàâãçéêíóôõúÁÀÂÃÇÉÊÍÓÔÕÚ‘’“”–—]|\w[ÁÀÂÃÇÉÊÍÓÔÕÚ]")
DELIMITERS = "\t;,|"
SAMPLE = 20_000
LINES_A_ROW = 200  # so that looking for the end of a quotation takes a bounded time
INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\u200b\u200e\u200f\u2060\ufeff]")
KEPT_AS_TEXT = re.compile(r"^'(?=[=+\-@'])")  # how a file stops a cell from being a formula
WORD = re.compile(r"[^\s;,|\"]{1,40}")


@dataclass
class Source:
    """A workbook's tabs, or else a text under each encoding that it may be in, best first."""

    workbook: Tabs = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    in_doubt: bool = False

    def tabs(self, questions: Questions) -> Tabs:
        return self.workbook or _tidied({"": _rows(self._text(questions), questions)})

    def _text(self, questions: Questions) -> str:
        best, *_ = self.texts
        words = zip(*(WORD.finditer(text) for text in self.texts.values()), strict=False)
        if len(set(self.texts.values())) == 1:
            return self.texts[best]
        if not self.in_doubt:
            questions.answers.setdefault("encoding", best)
        example = next((pair for pair in words if pair[0][0] != pair[1][0]), None)
        labels = [word[0] for word in example] if example else list(self.texts)
        options = dict(zip(self.texts, labels, strict=True))
        text = Message("The file does not say how its accents are stored. Which is spelled right?")
        return self.texts[questions.require("encoding", text, options)]


def from_file(file: IO[bytes]) -> Source:
    content = file.read(limits.SPREADSHEET_SIZE + 1)
    limits.refuse_larger(len(content), limits.SPREADSHEET_SIZE)
    if content.startswith(b"PK\x03\x04"):
        return Source(workbook=_tidied(_workbook(content)))
    found = chardet.detect_all(
        content, ignore_threshold=True, include_encodings=ENCODINGS, max_bytes=len(content) + 1
    )
    scores = {each["encoding"]: each["confidence"] for each in found[:2] if each["encoding"]}
    if not scores:
        message = Message("That could not be read as a table. Save it as CSV, XLSX or ODS.")
        raise Refusal(message, "file")
    best, *others = scores
    rivals = others if scores.keys() == CLOSE_SECOND.keys() else []
    texts = {each: content.decode(each, errors="replace") for each in (best, *rivals)}
    in_doubt = any(
        scores[each] >= scores[best] * CLOSE_SECOND[each] or _could_be_meant(texts[each])
        for each in rivals
    )
    return Source(texts=texts, in_doubt=in_doubt)


def _could_be_meant(text: str) -> bool:
    """The same bytes are "Luís" from a Mac and "Lu’s" from Windows, and either could be a name."""
    if MISREAD.search(text):
        return False
    return len({word for word in WORD.findall(text) if not word.isascii()}) <= FEW_WORDS


def from_text(text: str) -> Source:
    return Source(texts={"utf-8": text})


def _rows(text: str, questions: Questions) -> list[list[Cell]]:
    text = StringIO(text, newline=None).read()
    delimiter = max(
        DELIMITERS, key=lambda each: pattern_score(text[:SAMPLE], SimpleDialect(each, '"', ""))
    )
    lines = StringIO(text).readlines()
    rows = list(islice(_records(lines, delimiter, LINES_A_ROW), limits.ROWS + 1))
    if _swallows_rows(rows, delimiter, questions):
        rows = list(islice(_records(lines, delimiter, 1), limits.ROWS + 1))
    return [list(row) for row in rows]


def _records(lines: list[str], delimiter: str, most_lines: int) -> Iterator[list[str]]:
    """A line that starts no valid record is a row by itself, and its quotation marks are text."""
    start = 0
    while start < len(lines):
        ahead = (lines[n] for n in range(start, min(start + most_lines, len(lines))))
        reader = csv.reader(ahead, delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            row, length = next(reader), reader.line_num
        except csv.Error:
            row, length = lines[start].split(delimiter), 1
        start += length
        yield row


def _swallows_rows(rows: list[list[str]], delimiter: str, questions: Questions) -> bool:
    """Two stray quotation marks make one valid cell of all the rows between them."""
    # Prose has a space after its commas and semicolons, and a row does not.
    divider = re.compile(rf"{delimiter}\S" if delimiter in ",;" else re.escape(delimiter))
    for number, row in enumerate(rows, 1):
        for cell in row:
            if "\n" in cell and divider.search(cell):
                text = Message(
                    "A quotation mark in row {n} joins {lines} lines into one cell. Is that meant?",
                    n=number,
                    lines=cell.count("\n") + 1,
                )
                options = {
                    "rows": Message("No, each line is a row"),
                    "cell": Message("Yes, it is one cell"),
                }
                return questions.require("quotes", text, options) == "rows"
    return False


def _workbook(content: bytes) -> Tabs:
    try:
        unpacked = sum(part.file_size for part in ZipFile(BytesIO(content)).infolist())
        if unpacked > limits.UNPACKED_SIZE:
            most = limits.UNPACKED_SIZE // limits.MB
            raise Refusal(Message("The workbook unpacks to more than {n} MB.", n=most), "file")
        tabs: Tabs = json.loads(output_of(Path(__file__).with_name("workbook.py"), content))
    except (BadZipFile, NotImplementedError, ValueError, SubprocessError):
        message = Message("The workbook is damaged, or its cells spread too far. Save it as CSV.")
        raise Refusal(message, "file") from None
    return tabs


def _tidied(tabs: Tabs) -> Tabs:
    shapes = [(len(rows), max(map(len, rows), default=0)) for rows in tabs.values()]
    if (
        sum(height for height, _ in shapes) > limits.ROWS
        or any(width > limits.COLUMNS for _, width in shapes)
        or sum(height * width for height, width in shapes) > limits.CELLS
    ):
        message = Message(
            "A table may have at most {rows} rows, {columns} columns and {cells} cells.",
            rows=limits.ROWS,
            columns=limits.COLUMNS,
            cells=limits.CELLS,
        )
        raise Refusal(message, "file")
    tidy = {name: [[_tidy(cell) for cell in row] for row in rows] for name, rows in tabs.items()}
    filled = {name: rows for name, rows in tidy.items() if any(c != "" for r in rows for c in r)}
    if not filled:
        raise Refusal(Message("The table is empty."), "file")
    return filled


def _tidy(cell: Cell) -> Cell:
    if isinstance(cell, float) or not cell:
        return cell
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", cell)).replace("\xa0", " ")
    return KEPT_AS_TEXT.sub("", text.strip())
