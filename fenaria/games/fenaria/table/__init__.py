"""What the table page shows in this game."""
