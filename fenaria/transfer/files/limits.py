"""How much an exported file may hold, checked before the costly work."""

from django.conf import settings

MB = 1024 * 1024

# Zipped or unpacked. It is above the quota, so that whatever a person may store can come back.
FILE_SIZE = settings.STORAGE_QUOTA + 100 * MB
PORTRAIT_SIZE = 1 * MB
PICTURE_SIZE = 25 * MB
NESTING = 200
# What is in memory at once: one character, entry, session or step of history, and all the rest.
PART_SIZE = 50 * MB
PART_VALUES = 5_000_000
