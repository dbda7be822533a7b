"""From a file, or pasted text, to tabs of cells."""

import json
import re
import unicodedata
from io import BytesIO, StringIO
from itertools import islice
from pathlib import Path
from subprocess import SubprocessError
from typing import IO
from zipfile import BadZipFile, ZipFile

import clevercsv

from campaigns.core.subprocesses import output_of
from fenaria.transfer import limits
from rules.messages import Message, Refusal

Cell = str | float  # a workbook's numbers stay numbers, and so need no decimal mark
Tabs = dict[str, list[list[Cell]]]

HERE = Path(__file__).parent
SAMPLE = 20_000
INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\u200b\u200e\u200f\u2060\ufeff]")
KEPT_AS_TEXT = re.compile(r"^'(?=[=+\-@'])")  # how a CSV file stops a cell from being a formula

UNREADABLE = Message("That could not be read as a table. Save it as CSV, XLSX or ODS.")


def tabs_in(file: IO[bytes]) -> Tabs:
    content = file.read(limits.SPREADSHEET_SIZE + 1)
    limits.refuse_larger(len(content), limits.SPREADSHEET_SIZE)
    if content.startswith(b"PK\x03\x04"):
        return _tidied(_workbook(content))
    try:
        return tabs_of(output_of(HERE / "decoding.py", content).decode())
    except SubprocessError:
        raise Refusal(UNREADABLE, "file") from None


def tabs_of(text: str) -> Tabs:
    lines = StringIO(text, newline=None)
    try:
        dialect = clevercsv.Detector().detect(lines.getvalue()[:SAMPLE], delimiters=",;\t|")
        if dialect is None:
            raise Refusal(UNREADABLE, "file")
        # A file's first quotation mark may come long after the sample.
        rows = clevercsv.reader(lines, dialect, quotechar='"')
        return _tidied({"": [list(row) for row in islice(rows, limits.ROWS + 1)]})
    except clevercsv.Error:
        raise Refusal(UNREADABLE, "file") from None


def _workbook(content: bytes) -> Tabs:
    try:
        unpacked = sum(part.file_size for part in ZipFile(BytesIO(content)).infolist())
        if unpacked > limits.UNPACKED_SIZE:
            most = limits.UNPACKED_SIZE // limits.MB
            raise Refusal(Message("The workbook unpacks to more than {n} MB.", n=most), "file")
        tabs: Tabs = json.loads(output_of(HERE / "workbook.py", content))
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
    if isinstance(cell, float):
        return cell
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", cell)).replace("\xa0", " ")
    return KEPT_AS_TEXT.sub("", text.strip())


def text_of(cell: Cell) -> str:
    """As a spreadsheet shows it: fifteen digits, so that 0.1 + 0.2 is 0.3."""
    return cell if isinstance(cell, str) else f"{cell:.15g}"
