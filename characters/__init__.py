"""Characters, and everything that touches both them and their campaign."""
