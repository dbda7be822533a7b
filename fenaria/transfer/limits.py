"""How much a file may hold: well above real use, and checked before the costly work."""

from rules.messages import Message, Refusal

MB = 1024 * 1024

SPREADSHEET_SIZE = 5 * MB
UNPACKED_SIZE = 50 * MB
ROWS = 50_000
COLUMNS = 500
CELLS = 500_000
# Of one import of XP, so that it holds the write lock for about a second at most.
LEDGER_ROWS = 20_000
CORRECTIONS = 2000

ZIP_FILES = 20_000
ZIP_INDEX_SIZE = 8 * MB
PATH_LENGTH = 500
PATH_DEPTH = 20

VAULT_SIZE = 300 * MB  # zipped, and all that is read of it
NOTE_SIZE = 1 * MB
ALL_NOTES_SIZE = 20 * MB
PROPERTIES_SIZE = 2 * MB
VAULT_LINKS = 200_000
VAULT_ROWS = 20_000  # comments and tasks, which are written under the lock
VAULT_PICTURES = 500  # each takes up to a few seconds to re-encode


def refuse_larger(size: int, most: int) -> None:
    if size > most:
        raise Refusal(Message("The file is larger than {n} MB.", n=most // MB), "file")
