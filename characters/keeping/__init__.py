"""Looking after a sheet: its standing, portrait, notes and overrides; printing and sharing it."""
