"""Playing the Imperial System: checks, magic, counters and the turn order."""
