"""Pictures and maps, and showing one on the table."""
