"""Looking after a sheet: its status, portrait, notes and overrides; printing and sharing it."""
