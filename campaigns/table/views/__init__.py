"""The table, its buttons and the bestiary."""
