"""Checks, magic, counters and the turn order."""
