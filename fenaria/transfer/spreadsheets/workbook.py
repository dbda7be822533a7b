"""A program that reads a workbook from standard input, and prints its tabs as JSON.

It is a process of its own because a workbook of two far-apart cells is laid out as billions, and
running out of memory there ends the whole process.

calamine reads the values. It does not tell of formulas or number formats, so a second pass finds
the formulas that have no saved result, and the units that a number is shown with.
"""

import json
import re
import sys
from collections.abc import Iterator
from datetime import date
from io import BytesIO
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

import openpyxl
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from fenaria.transfer.spreadsheets.cells import UNCALCULATED, Cell, text_of

if sys.platform == "linux":
    import resource

MEMORY = 512 * 1024 * 1024
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[[^]]*]|[_*].')  # in an Excel number format
LETTERS = re.compile(r"[^\W\d_]+")

Rows = list[list[Cell | None]]


class Look(NamedTuple):
    """What a cell has besides its value."""

    row: int
    column: int
    is_formula: bool
    unit: str
    scale: int = 1


def xlsx_looks(content: bytes, tabs: dict[str, Rows]) -> Iterator[tuple[str, Look]]:
    workbook = openpyxl.load_workbook(BytesIO(content), read_only=True, keep_links=False)
    for name in tabs:
        sheet = workbook[name]
        sheet.reset_dimensions()  # some programs state them wrongly
        for y, row in enumerate(sheet.iter_rows()):
            for x, cell in enumerate(row):
                if cell.value is not None and cell.data_type in "nf":
                    code = cell.number_format.partition(";")[0]
                    unit = "".join(quoted or escaped for quoted, escaped in LITERAL.findall(code))
                    # A comma after the last digit shows thousands: 300 as 0.3 kg.
                    scale = 1000 if LITERAL.sub("", code).rstrip().endswith(",") else 1
                    if unit or cell.data_type == "f":
                        yield name, Look(y, x, cell.data_type == "f", unit, scale)


def ods_looks(content: bytes, tabs: dict[str, Rows]) -> Iterator[tuple[str, Look]]:
    name, y = "", 0
    with ZipFile(BytesIO(content)).open("content.xml") as xml:
        for event, element in ElementTree.iterparse(xml, ("start", "end")):
            if (event, element.tag) == ("start", f"{TABLE}table"):
                name, y = element.get(f"{TABLE}name", ""), 0
            elif (event, element.tag) == ("end", f"{TABLE}table-row") and name in tabs:
                height = int(element.get(f"{TABLE}number-rows-repeated", 1))
                for look in _ods_row(element):
                    yield from ((name, look._replace(row=y + n)) for n in range(height))
                y += height
                element.clear()


def _ods_row(row: ElementTree.Element) -> Iterator[Look]:
    x = 0
    for cell in row:
        width = int(cell.get(f"{TABLE}number-columns-repeated", 1))
        shown, kind = cell.find(f"{TEXT}p"), cell.get(f"{OFFICE}value-type")
        # A formula whose result is the empty text has an empty paragraph.
        is_formula = f"{TABLE}formula" in cell.attrib and shown is None and kind is None
        text = "".join(shown.itertext()) if shown is not None and kind == "float" else ""
        unit = re.sub(r"[\d.,]+(E[+-]\d+)?", "", text)
        if is_formula or LETTERS.search(unit):
            yield from (Look(0, x + n, is_formula, unit) for n in range(width))
        x += width


def plain(cell: object) -> Cell | None:
    if cell is None:
        return None
    if isinstance(cell, date):
        return cell.isoformat()[:10]
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return float(cell)
    return str(getattr(cell, "value", cell))  # an error's value is its text, such as #REF!


def apply(look: Look, rows: Rows) -> None:
    rows.extend([] for _ in range(look.row + 1 - len(rows)))
    row = rows[look.row]
    row.extend([None] * (look.column + 1 - len(row)))
    value, unit = row[look.column], " ".join(LETTERS.findall(look.unit))
    if value is None and look.is_formula:
        row[look.column] = UNCALCULATED
    elif isinstance(value, float) and unit and "$" not in look.unit:
        # 1.125 could be read as over a thousand, and 1.1250 cannot.
        number = re.sub(r"\.\d{3}$", r"\g<0>0", text_of(value / look.scale))
        row[look.column] = f"{number} {unit}"


def main() -> None:
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    content = sys.stdin.buffer.read()
    workbook = CalamineWorkbook.from_filelike(BytesIO(content))
    tabs: dict[str, Rows] = {}
    for tab in workbook.sheets_metadata:
        if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(tab.name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
            tabs[tab.name] = [[plain(cell) for cell in row] for row in rows]
    is_ods = "content.xml" in ZipFile(BytesIO(content)).namelist()
    for name, look in (ods_looks if is_ods else xlsx_looks)(content, tabs):
        apply(look, tabs[name])
    filled = {
        name: [["" if cell is None else cell for cell in row] for row in rows]
        for name, rows in tabs.items()
    }
    sys.stdout.write(json.dumps(filled))


if __name__ == "__main__":
    main()
