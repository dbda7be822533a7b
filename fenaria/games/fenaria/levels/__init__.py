"""Level-ups."""
