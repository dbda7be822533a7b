"""Changes to who sits at a table, and who plays which character."""
