"""Looking after a sheet: story, portrait, notes, exceptions and retirement."""
