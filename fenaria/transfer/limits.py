"""How much a file may hold: well above real use, and checked before the costly work."""

from rules.messages import Message, Refusal

MB = 1024 * 1024

SPREADSHEET_SIZE = 5 * MB
UNPACKED_SIZE = 50 * MB
ROWS = 50_000
COLUMNS = 500
CELLS = 500_000
LEDGER_STEPS = 2000  # sessions, corrections and adjustments: each is a few queries under the lock

FILE_SIZE = 50 * MB
NESTING = 200
VALUES = 5_000_000
DEPENDENCY_STEPS = 200_000  # along every path from every entry
PAST_SHEETS = 200_000_000  # characters of entries in a file's past sheets, once each has its copy


def refuse_larger(size: int, most: int) -> None:
    if size > most:
        raise Refusal(Message("The file is larger than {n} MB.", n=most // MB), "file")
