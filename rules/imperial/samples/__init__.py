"""The races and nationalities of the source, and a starter pack of our own."""
