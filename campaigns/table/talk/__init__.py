"""Talk at the table: speech, whispers, free dice and draws from random tables."""
