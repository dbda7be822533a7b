"""Importing a table of XP, and exporting the ledger as one."""
