"""The one path for writes, the record that it leaves, and undo."""
