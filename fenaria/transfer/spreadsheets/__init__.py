"""Weapons and XP from tables as people save them, and the ledger back out as one."""
