"""A program that reads a workbook from standard input, and prints its tabs as JSON.

It is a process of its own because a workbook of two far-apart cells is laid out as billions, and
running out of memory there ends the whole process.
"""

import json
import sys
from datetime import date
from io import BytesIO

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

if sys.platform == "linux":
    import resource

MEMORY = 512 * 1024 * 1024


def plain(cell: object) -> str | float:
    if isinstance(cell, date):
        return cell.isoformat()[:10]
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return float(cell)
    return str(getattr(cell, "value", cell))  # an error's value is its text, such as #REF!


def main() -> None:
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    workbook = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
    tabs = {}
    for tab in workbook.sheets_metadata:
        if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(tab.name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            tabs[tab.name] = [[plain(cell) for cell in row] for row in rows]
    sys.stdout.write(json.dumps(tabs))


if __name__ == "__main__":
    main()
