"""The first result of each write, so that a repeat of it is answered and not done again."""
